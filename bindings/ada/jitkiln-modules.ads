--  A module that lives as long as an instance of this package. Its elaboration compiles Source,
--  runs the kernel Init and looks up each kernel. Its finalization runs the kernel Final.
generic
   Owner  : Context;
   Source : String;
   type Kernel_Name is (<>);  --  Each literal names a kernel, without regard to case.
   Init   : String := "";
   Final  : String := "";
package Jitkiln.Modules is
   function Handle return Module;
   function Kernels (Name : Kernel_Name) return Kernel with Inline;
end Jitkiln.Modules;
