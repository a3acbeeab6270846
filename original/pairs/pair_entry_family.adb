--  Each member of an entry family has its own queue, and
--  can have its own guard.

with Ada.Text_IO; use Ada.Text_IO;

procedure Pair_Entry_Family is
   subtype Lane is Integer range 0 .. 2;

   task Judge is
      entry Finish (Lane);
   end Judge;

   task body Judge is
      Done : array (Lane) of Boolean := (others => False);
      Who  : Lane;
   begin
      for Place in 1 .. 3 loop
         select
            when not Done (0) =>
               accept Finish (0);
               Who := 0;
         or
            when not Done (1) =>
               accept Finish (1);
               Who := 1;
         or
            when not Done (2) =>
               accept Finish (2);
               Who := 2;
         end select;
         Done (Who) := True;
         Put_Line ("place" & Place'Img & ": lane" & Who'Img);
      end loop;
   end Judge;
begin
   Judge.Finish (1);
   Judge.Finish (2);
   Judge.Finish (0);
end Pair_Entry_Family;
