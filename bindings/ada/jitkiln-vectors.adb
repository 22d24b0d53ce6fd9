with System;

package body Jitkiln.Vectors is
   subtype size_t is Interfaces.C.size_t;
   use type size_t;

   procedure Check_Size (Bytes : size_t) is
   begin
      if Bytes * System.Storage_Unit /= Elements'Component_Size then
         raise Error with "an element has" & Bytes'Image & " bytes on the device, but"
           & Elements'Component_Size'Image & " bits in Ada";
      end if;
   end Check_Size;

   function Create (Owner : Context; Count : size_t; Host : System.Address) return Vector is
      Bytes  : aliased size_t;
      Result : aliased Vector;
   begin
      Check (jk_type_layout (Owner, C (Type_Name).Pointer, Bytes'Access, null));
      Check_Size (Bytes);
      Check (jk_vector_create (Owner, C (Type_Name).Pointer, Count, Host, Result'Address));
      return Result;
   end Create;

   function Create (Owner : Context; Items : Elements) return Vector is
     (Create (Owner, Items'Length, Items'Address));

   function Create_Zeroed (Owner : Context; Count : Natural) return Vector is
     (Create (Owner, size_t (Count), System.Null_Address));

   procedure Read (From : Vector; Items : out Elements; First : Natural := 0) is
   begin
      Check_Size (jk_vector_element_bytes (From));
      Check (jk_vector_read (From, size_t (First), Items'Length, Items'Address));
   end Read;

   procedure Write (To : Vector; Items : Elements; First : Natural := 0) is
   begin
      Check_Size (jk_vector_element_bytes (To));
      Check (jk_vector_write (To, size_t (First), Items'Length, Items'Address));
   end Write;
end Jitkiln.Vectors;
