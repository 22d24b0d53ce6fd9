with Exit_Module;
pragma Unreferenced (Exit_Module);

procedure At_Exit is
begin
   null;
end At_Exit;
