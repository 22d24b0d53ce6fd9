with Ada.Unchecked_Deallocation;

package body Jitkiln.Registries is
   overriding procedure Finalize (Item : in out Registry) is
   begin
      for Each of Item.Table loop
         jk_kernel_destroy (Each);
         Each := null;
      end loop;
      jk_module_destroy (Item.Made);
      Item.Made := null;
   end Finalize;

   overriding procedure Finalize (Item : in out Guard) is
      procedure Free is new Ada.Unchecked_Deallocation (Registry, Registry_Access);
   begin
      Free (Item.Held);
   end Finalize;
end Jitkiln.Registries;
