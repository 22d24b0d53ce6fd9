--  Ada's strings, arrays and exceptions for the calls that every program makes. Any other call is
--  made through jitkiln_h, with Check around it and C for its strings.
with Interfaces;
with Interfaces.C.Strings;
with jitkiln_h; use jitkiln_h;
private with Ada.Finalization;

package Jitkiln is
   type Context is access all jk_context with Convention => C;
   type Vector is access all jk_vector with Convention => C;
   type Object is access all jk_object with Convention => C;
   type For_Loop is access all jk_for with Convention => C;
   type Kernel is access all jk_kernel with Convention => C;
   type Module is access all jk_module with Convention => C;
   type Stream is access all jk_stream with Convention => C;
   type Event is access all jk_event with Convention => C;
   type Graph is access all jk_graph with Convention => C;

   --  GNAT cuts an exception's message to 200 characters. Last_Error has all of the task's latest.
   Error : exception;
   procedure Check (Status : jk_status) with Inline;
   function Last_Error return String;

   --  C ("a, x").Pointer is a C string that lasts until the end of the statement or declaration.
   type C_String is tagged limited private;
   function C (Text : String) return C_String;
   function Pointer (Text : C_String) return Interfaces.C.Strings.chars_ptr;
   function Pointer_Or_Null (Text : C_String) return Interfaces.C.Strings.chars_ptr;  --  For "".

   function Arg (Item : Boolean) return jk_arg with Inline;
   function Arg (Item : Integer) return jk_arg with Inline;
   function Arg (Item : Interfaces.Integer_64) return jk_arg with Inline;
   function Arg (Item : Float) return jk_arg with Inline;
   function Arg (Item : Long_Float) return jk_arg with Inline;
   function Arg (Item : Vector) return jk_arg with Inline;
   function Arg (Item : Object) return jk_arg with Inline;
   function Arg (Item : jk_operator) return jk_arg renames jk_arg_operator;

   --  First (Args) and Args'Length are the `args, count` of a C function.
   type Arg_List is array (Positive range <>) of aliased jk_arg with Convention => C;
   type Arg_Access is access constant jk_arg with Convention => C;
   function First (Args : Arg_List) return Arg_Access with Inline;
   No_Args : constant Arg_List (1 .. 0) := (others => <>);

   --  A struct with every default: function Default_Launch is new Zeroed (jk_launch);
   generic
      type Struct is private;
   function Zeroed return Struct;

   function Create_Context (Device : String := "") return Context;
   function Create_Loop (Owner : Context; Params, Index, Source : String) return For_Loop;
   function Create_Kernel (Owner : Context; Params, Source : String) return Kernel;

   procedure Launch (Item : For_Loop; N : int64_t; Args : Arg_List) with Inline;
   procedure Launch (Item : Kernel; N : int64_t; Args : Arg_List) with Inline;
   procedure Launch (Item : Kernel; Shape : jk_launch; Args : Arg_List);

private
   type C_String is new Ada.Finalization.Limited_Controlled with record
      Characters : Interfaces.C.Strings.chars_ptr;
   end record;
   overriding procedure Finalize (Text : in out C_String);
end Jitkiln;
