with Interfaces.C; use Interfaces.C;
with Jitkiln;      use Jitkiln;
with Jitkiln.Vectors;

procedure Launch is
   type Floats is array (Positive range <>) of Float;
   package Float_Vectors is new Vectors (Float, Positive, Floats, "float");

   procedure Launcher (Count : int; Saxpy : For_Loop; X, Y : Vector) with Convention => C;
   procedure Launcher (Count : int; Saxpy : For_Loop; X, Y : Vector) is
   begin
      for Unused in 1 .. Count loop
         Jitkiln.Launch (Saxpy, 1, (Arg (Float'(2.0)), Arg (X), Arg (Y)));
      end loop;
   end Launcher;

   type Callback is access procedure (Count : int; Saxpy : For_Loop; X, Y : Vector)
     with Convention => C;
   procedure Measure
     (Language : char_array; Run : Callback; Owner : Context; Saxpy : For_Loop; X, Y : Vector)
     with Import, Convention => C;

   Owner : constant Context := Create_Context;
begin
   Measure (To_C ("ada"), Launcher'Access, Owner,
            Create_Loop (Owner, "a, x, y", "i", "y[i] = a * x[i] + y[i];"),
            Float_Vectors.Create (Owner, (1 => 1.0)), Float_Vectors.Create (Owner, (1 => 0.0)));
end Launch;
