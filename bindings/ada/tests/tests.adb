with Ada.Command_Line;
with Ada.Strings.Fixed;
with Ada.Text_IO;  use Ada.Text_IO;
with Interfaces;
with Interfaces.C; use Interfaces.C;
with Jitkiln;      use Jitkiln;
with Jitkiln.Modules;
with Jitkiln.Vectors;
with jitkiln_h;    use jitkiln_h;

procedure Tests is
   type Floats is array (Integer range <>) of Float;
   type Integers is array (Integer range <>) of Integer;
   package Float_Vectors is new Vectors (Float, Integer, Floats, "float");
   package Integer_Vectors is new Vectors (Integer, Integer, Integers, "int");
   use Float_Vectors, Integer_Vectors;

   Owner          : constant Context := Create_Context;
   Saxpy          : constant For_Loop :=
     Create_Loop (Owner, "a, x, y", "i", "y[i] = a * x[i] + y[i];");
   Passed, Failed : Natural := 0;

   procedure Expect (Holds : Boolean; Promise : String) is
   begin
      if Holds then
         Passed := Passed + 1;
      else
         Failed := Failed + 1;
         Put_Line ("FAILED: " & Promise);
      end if;
   end Expect;

   function Says (Text : String) return Boolean is (Ada.Strings.Fixed.Index (Last_Error, Text) > 0);

   function Contents (Item : Vector) return Integers is
      Result : Integers (1 .. Integer (jk_vector_count (Item)));
   begin
      Read (Item, Result);
      return Result;
   end Contents;

   function On_Device (Items : Integers) return Vector is (Create (Owner, Items));

   procedure Test_Loops is
      function Allocation_Count return long with Import, Convention => C;
      X      : constant Vector := Create (Owner, Floats'(-1 => 1.0, 0 => 2.0, 1 => 3.0));
      Y      : constant Vector := Float_Vectors.Create_Zeroed (Owner, 3);
      Result : Floats (1 .. 3);
      Before : long;
   begin
      Write (Y, Floats'(10.0, 20.0), First => 1);
      Launch (Saxpy, 3, (Arg (Float'(2.0)), Arg (X), Arg (Y)));
      Read (Y, Result);
      Expect (Result = (2.0, 14.0, 26.0), "a loop computes saxpy");

      Before := Allocation_Count;
      Launch (Saxpy, 1, (Arg (Float'(2.0)), Arg (X), Arg (Y)));
      Expect (Allocation_Count = Before, "a launch allocates nothing");
   end Test_Loops;

   procedure Test_Kernels is
      function Default_Launch is new Zeroed (jk_launch);
      Sizes : constant Vector := Integer_Vectors.Create_Zeroed (Owner, 2);
      Shape : jk_launch := Default_Launch;
   begin
      Shape.grid.x := 2;
      Shape.block := (4, 8, 1);
      Launch (Create_Kernel (Owner, "sizes, flag, wide, real",
                             "sizes[blockIdx.x] = blockDim.x * blockDim.y + flag + (wide >> 40)"
                             & " + sizeof real;"),
              Shape,
              (Arg (Sizes), Arg (True), Arg (Interfaces.Integer_64'(16#200_0000_0000#)),
               Arg (Long_Float'(1.0))));
      Expect (Contents (Sizes) = (43, 43), "a kernel gets its shape and each kind of scalar");
   end Test_Kernels;

   procedure Test_Views_And_Algorithms is
      Keys     : constant Vector := On_Device ((3, 1, 4, 1, 5));
      Reversed : aliased Vector;
      Sum      : aliased Integer;
      Is_Odd   : aliased Object;
      Count    : aliased size_t;
   begin
      Check (jk_view_reverse (Keys, Reversed'Address));
      Check (jk_sort (Reversed, Arg (JK_LESS)));
      Expect (Contents (Keys) = (5, 4, 3, 1, 1), "sorting a reversed view sorts downwards");
      Check (jk_reduce (Keys, Arg (JK_PLUS), Arg (Integer'(100)), Sum'Address, 4));
      Expect (Sum = 114, "a reduction returns its sum");
      Check (jk_functor_create (Owner, C ("bool").Pointer, C ("x").Pointer,
                                C ("return x % 2;").Pointer, C ("").Pointer, null, 0,
                                Is_Odd'Address));
      Check (jk_count (Keys, Arg (Is_Odd), Count'Access));
      Expect (Count = 4, "a functor is an argument");
   end Test_Views_And_Algorithms;

   procedure Test_Graphs is
      X     : constant Vector := On_Device ((1, 2));
      Y     : constant Vector := On_Device ((0, 0));
      Steps : aliased Graph;
   begin
      Check (jk_graph_begin (Owner, Steps'Address));
      Launch (Saxpy, 2, (Arg (Integer'(1)), Arg (X), Arg (Y)));
      Check (jk_graph_end (Steps));
      Check (jk_graph_launch (Steps, null));
      Check (jk_graph_set (Steps, C ("a").Pointer, Arg (Integer'(10))));
      Check (jk_graph_launch (Steps, null));
      Expect (Contents (Y) = (11, 22), "a graph replays with a new argument");
   end Test_Graphs;

   Source : constant String :=
     "__device__ int total; __device__ int *report;"
     & "__global__ void start() { total = 40; }"
     & "__global__ void addOne(int *to) { total++; report = to; }"
     & "__global__ void stop() { *report = total; }";

   procedure Test_Modules is
      Report : constant Vector := On_Device ((1 => 0));
   begin
      declare
         type Names is (AddOne);
         package Counter is new Modules (Owner, Source, Names, Init => "start", Final => "stop");
         function Default_Launch is new Zeroed (jk_launch);
         Shape : jk_launch := Default_Launch;
         Total : aliased Integer;
      begin
         Check (jk_module_read (Counter.Handle, C ("total").Pointer, Total'Address, 4));
         Expect (Total = 40, "elaboration runs the init kernel");
         Shape.grid.x := 1;
         Shape.block.x := 1;
         Launch (Counter.Kernels (AddOne), Shape, (1 => Arg (Report)));
         Expect (Contents (Report) = (1 => 0), "the final kernel waits for finalization");
      end;
      Expect (Contents (Report) = (1 => 41), "finalization runs the final kernel");
   end Test_Modules;

   procedure Expect_Error (Attempt : access procedure; Message, Promise : String) is
   begin
      Attempt.all;
      Expect (False, Promise);
   exception
      when Error =>
         Expect (Message = "" or else Says (Message), Promise);
   end Expect_Error;

   procedure Missing_Kernel is
      type Names is (Absent);
      package Broken is new Modules (Owner, Source, Names) with Unreferenced;
   begin
      null;
   end Missing_Kernel;

   procedure Bad_Source is
   begin
      Launch (Create_Loop (Owner, "", "i", "undeclared = 1;"), 1, No_Args);
   end Bad_Source;

   procedure Too_Few_Arguments is
   begin
      Launch (Saxpy, 1, (1 => Arg (Float'(1.0))));
   end Too_Few_Arguments;

   procedure Wrong_Size is
      package Mistaken is new Vectors (Float, Integer, Floats, "double");
   begin
      jk_vector_destroy (Mistaken.Create (Owner, (1.0, 2.0)));
   end Wrong_Size;
begin
   Test_Loops;
   Test_Kernels;
   Test_Views_And_Algorithms;
   Test_Graphs;
   Test_Modules;
   Expect_Error (Missing_Kernel'Access, "absent", "a missing kernel fails the elaboration");
   Expect_Error (Bad_Source'Access, "undeclared", "a compile error raises, with the diagnostics");
   Expect_Error (Too_Few_Arguments'Access, "a, x, y", "too few arguments raise");
   Expect_Error (Wrong_Size'Access, "", "an element of the wrong size raises");

   Put_Line (Ada.Strings.Fixed.Trim (Passed'Image, Ada.Strings.Left) & " passed," & Failed'Image
             & " failed");
   Ada.Command_Line.Set_Exit_Status (if Failed = 0 then 0 else 1);
end Tests;
