--  Owns a module and its kernels for Jitkiln.Modules.
--
--  GNAT 12 never finalizes the objects of an instance that is a library unit of its own. So a
--  registry is allocated: if no guard frees it first, the end of the program finalizes it.
with Ada.Finalization;

private package Jitkiln.Registries is
   type Kernel_Table is array (Integer range <>) of aliased Kernel;

   type Registry (First, Last : Integer) is new Ada.Finalization.Limited_Controlled with record
      Made  : aliased Module;
      Table : Kernel_Table (First .. Last);
   end record;
   overriding procedure Finalize (Item : in out Registry);

   type Registry_Access is access Registry;

   type Guard is new Ada.Finalization.Limited_Controlled with record
      Held : Registry_Access;
   end record;
   overriding procedure Finalize (Item : in out Guard);
end Jitkiln.Registries;
