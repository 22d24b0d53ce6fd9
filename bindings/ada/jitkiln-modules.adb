with Ada.Characters.Handling; use Ada.Characters.Handling;
with Ada.Strings.Fixed;
with Jitkiln.Registries;

package body Jitkiln.Modules is
   Keeper : Registries.Guard;

   function Handle return Module is (Keeper.Held.Made);
   function Kernels (Name : Kernel_Name) return Kernel is
     (Keeper.Held.Table (Kernel_Name'Pos (Name)));

   --  Ada keeps no literal's case, so the module's own list, "addOne(float*)", has to supply it.
   function Spelling (Name : Kernel_Name) return String is
      use type Interfaces.C.size_t;
      Wanted : constant String := To_Lower (Name'Image);
   begin
      for Number in 1 .. jk_module_kernel_count (Handle) loop
         declare
            Listed : constant String :=
              Interfaces.C.Strings.Value (jk_module_kernel_name (Handle, Number - 1)) & "(";
         begin
            if To_Lower (Ada.Strings.Fixed.Head (Listed, Wanted'Length + 1)) = Wanted & "(" then
               return Ada.Strings.Fixed.Head (Listed, Wanted'Length);
            end if;
         end;
      end loop;
      return Wanted;
   end Spelling;

   procedure Create is
      function Defaults is new Zeroed (jk_module_options);
      Init_Name  : constant C_String := C (Init);
      Final_Name : constant C_String := C (Final);
      Options    : aliased jk_module_options := Defaults;
   begin
      Options.init := Init_Name.Pointer_Or_Null;
      Options.final := Final_Name.Pointer_Or_Null;
      Check (jk_module_create (Owner, C (Source).Pointer, Options'Access,
                               Keeper.Held.Made'Address));
   end Create;
begin
   Keeper.Held := new Registries.Registry
     (Kernel_Name'Pos (Kernel_Name'First), Kernel_Name'Pos (Kernel_Name'Last));
   Create;
   for Name in Kernel_Name loop
      Check (jk_module_kernel (Handle, C (Spelling (Name)).Pointer,
                               Keeper.Held.Table (Kernel_Name'Pos (Name))'Address));
   end loop;
end Jitkiln.Modules;
