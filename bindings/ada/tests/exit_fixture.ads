--  What Exit_Module is made from.
with Jitkiln;

package Exit_Fixture is
   Owner  : constant Jitkiln.Context := Jitkiln.Create_Context;
   Source : constant String := "__global__ void stop() { printf(""finalized at exit\n""); }";
   type Names is (Stop);
end Exit_Fixture;
