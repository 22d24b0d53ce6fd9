--  Copies between Ada's arrays and vectors. Type_Name is the device's name for Element. Each call
--  raises Error unless the two have one size.
generic
   type Element is private;
   type Index is (<>);
   type Elements is array (Index range <>) of Element;
   Type_Name : String;
package Jitkiln.Vectors is
   function Create (Owner : Context; Items : Elements) return Vector;
   function Create_Zeroed (Owner : Context; Count : Natural) return Vector;

   --  Copy all of Items, from or to the elements from First on.
   procedure Read (From : Vector; Items : out Elements; First : Natural := 0);
   procedure Write (To : Vector; Items : Elements; First : Natural := 0);
end Jitkiln.Vectors;
