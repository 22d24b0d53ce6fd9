with System.Storage_Elements; use System.Storage_Elements;

package body Jitkiln is
   use Interfaces.C.Strings;

   procedure Check (Status : jk_status) is
   begin
      if Status /= JK_OK then
         raise Error with Last_Error;
      end if;
   end Check;

   function Last_Error return String is (Value (jk_last_error));

   function C (Text : String) return C_String is
     (Ada.Finalization.Limited_Controlled with New_String (Text));
   function Pointer (Text : C_String) return chars_ptr is (Text.Characters);
   function Pointer_Or_Null (Text : C_String) return chars_ptr is
     (if Interfaces.C."=" (Strlen (Text.Characters), 0) then Null_Ptr else Text.Characters);

   overriding procedure Finalize (Text : in out C_String) is
   begin
      Free (Text.Characters);
   end Finalize;

   function Arg (Item : Boolean) return jk_arg is (jk_arg_bool (Interfaces.C.C_bool (Item)));
   function Arg (Item : Integer) return jk_arg is (jk_arg_int32 (int32_t (Item)));
   function Arg (Item : Interfaces.Integer_64) return jk_arg is (jk_arg_int64 (int64_t (Item)));
   function Arg (Item : Float) return jk_arg is (jk_arg_float (Item));
   function Arg (Item : Long_Float) return jk_arg is (jk_arg_double (Interfaces.C.double (Item)));
   function Arg (Item : Vector) return jk_arg is (jk_arg_vector (Item));
   function Arg (Item : Object) return jk_arg is (jk_arg_object (Item));

   --  An array of convention C is passed by reference, so this points into the caller's.
   function First (Args : Arg_List) return Arg_Access is
     (if Args'Length = 0 then null else Args (Args'First)'Unchecked_Access);

   function Zeroed return Struct is
      Result : aliased Struct with Volatile;
      Bytes  : Storage_Array (1 .. Struct'Max_Size_In_Storage_Elements)
        with Import, Volatile, Address => Result'Address;
   begin
      Bytes := (others => 0);
      return Result;
   end Zeroed;

   function Create_Context (Device : String := "") return Context is
      function Defaults is new Zeroed (jk_options);
      Name    : constant C_String := C (Device);
      Options : aliased jk_options := Defaults;
      Result  : aliased Context;
   begin
      Options.device := Name.Pointer_Or_Null;
      Check (jk_context_create (Options'Access, Result'Address));
      return Result;
   end Create_Context;

   function Create_Loop (Owner : Context; Params, Index, Source : String) return For_Loop is
      Result : aliased For_Loop;
   begin
      Check (jk_for_create (Owner, C (Params).Pointer, C (Index).Pointer, C (Source).Pointer,
                            Result'Address));
      return Result;
   end Create_Loop;

   function Create_Kernel (Owner : Context; Params, Source : String) return Kernel is
      Result : aliased Kernel;
   begin
      Check (jk_kernel_create (Owner, C (Params).Pointer, C (Source).Pointer, Result'Address));
      return Result;
   end Create_Kernel;

   procedure Launch (Item : For_Loop; N : int64_t; Args : Arg_List) is
   begin
      Check (jk_for_launch_n (Item, N, First (Args), Args'Length));
   end Launch;

   procedure Launch (Item : Kernel; N : int64_t; Args : Arg_List) is
   begin
      Check (jk_kernel_launch_n (Item, N, First (Args), Args'Length));
   end Launch;

   procedure Launch (Item : Kernel; Shape : jk_launch; Args : Arg_List) is
      Copy : aliased constant jk_launch := Shape;
   begin
      Check (jk_kernel_launch (Item, Copy'Access, First (Args), Args'Length));
   end Launch;
end Jitkiln;
