--  A bridge with one lane, its keeper, and a task for each car.

with Road; use Road;

procedure Bridge is
   task Keeper is
      entry Go_East (Car : Positive);
      entry Go_West (Car : Positive);
      entry Leave;
   end Keeper;

   task body Keeper is
      Flow : Way := East;
      On   : Natural := 0;
   begin
      loop
         select
            when (Flow = East and Go_West'Count = 0)
              or (Flow = West and On = 0) =>
               accept Go_East (Car : Positive) do
                  Wave_On (Car);
               end Go_East;
               Flow := East;
               On := On + 1;
         or
            when (Flow = West and Go_East'Count = 0)
              or (Flow = East and On = 0) =>
               accept Go_West (Car : Positive) do
                  Wave_On (Car);
               end Go_West;
               Flow := West;
               On := On + 1;
         or
            accept Leave;
            On := On - 1;
         or
            terminate;
         end select;
      end loop;
   end Keeper;

   task type Driver (Car : Positive);

   task body Driver is
   begin
      Approach (Car);
      case Heading (Car) is
         when East => Keeper.Go_East (Car);
         when West => Keeper.Go_West (Car);
      end case;
      Cross (Car);
      Keeper.Leave;
   end Driver;

   type Driver_Ref is access Driver;
   Drivers : array (1 .. Cars) of Driver_Ref;
begin
   for Car in Drivers'Range loop
      Drivers (Car) := new Driver (Car);
   end loop;
end Bridge;
