--  A module that lives as long as an instance of this package. Its elaboration compiles Source,
--  runs the kernel Init and looks up each kernel. Its finalization runs the kernel Final.
private with Ada.Finalization;

generic
   Owner  : Context;
   Source : String;
   type Kernel_Name is (<>);  --  Each literal names a kernel, without regard to case.
   Init   : String := "";
   Final  : String := "";
package Jitkiln.Modules is
   function Handle return Module;
   function Kernels (Name : Kernel_Name) return Kernel with Inline;

private
   type Kernel_Table is array (Kernel_Name) of aliased Kernel;

   type Registry is new Ada.Finalization.Limited_Controlled with record
      Made  : aliased Module;
      Table : Kernel_Table;
   end record;
   overriding procedure Finalize (Item : in out Registry);
end Jitkiln.Modules;
