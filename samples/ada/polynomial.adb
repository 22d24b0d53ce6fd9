--  A module whose init kernel fills a table as the package is elaborated: the series of exp(x).
with Ada.Command_Line;
with Ada.Environment_Variables;
with Ada.Numerics.Elementary_Functions;
with Ada.Text_IO; use Ada.Text_IO;
with Jitkiln;     use Jitkiln;
with Jitkiln.Modules;
with Jitkiln.Vectors;
with jitkiln_h;   use jitkiln_h;

procedure Polynomial is
   Source : constant String :=
     "__device__ float coefficients[12];"
     & "__global__ void tabulate() {"
     & "    coefficients[0] = 1;"
     & "    for (int k = 1; k < 12; k++) coefficients[k] = coefficients[k - 1] / k;"
     & "}"
     & "__global__ void evaluate(float *x, int n) {"
     & "    int i = blockIdx.x * blockDim.x + threadIdx.x;"
     & "    if (i >= n) return;"
     & "    float sum = 0;"
     & "    for (int k = 11; k >= 0; k--) sum = sum * x[i] + coefficients[k];"
     & "    x[i] = sum;"
     & "}";

   Owner : constant Context :=
     Create_Context (Ada.Environment_Variables.Value ("JITKILN_DEVICE", Default => "auto"));

   type Kernel_Name is (Evaluate);
   package Series is new Modules (Owner, Source, Kernel_Name, Init => "tabulate");

   type Floats is array (Positive range <>) of Float;
   package Float_Vectors is new Vectors (Float, Positive, Floats, "float");

   N : constant := 1000;
   function Point (I : Positive) return Float is (Float (I) / Float (N));

   Values : Floats (1 .. N);
   X      : Vector;
   Right  : Boolean;
begin
   for I in Values'Range loop
      Values (I) := Point (I);
   end loop;
   X := Float_Vectors.Create (Owner, Values);
   Launch (Series.Kernels (Evaluate), N, (Arg (X), Arg (Integer'(N))));
   Float_Vectors.Read (X, Values);
   jk_vector_destroy (X);
   jk_context_destroy (Owner);

   Put_Line ("e is" & Values (N)'Image);
   Right := (for all I in Values'Range =>
               abs (Values (I) - Ada.Numerics.Elementary_Functions.Exp (Point (I))) < 1.0e-5);
   Put_Line (if Right then "The results are right." else "The results are WRONG.");
   Ada.Command_Line.Set_Exit_Status (if Right then 0 else 1);
end Polynomial;
