--  Plays every script on standard input.

with Ada.Text_IO;
with Script;

procedure Play_Scripts is
begin
   while not Ada.Text_IO.End_Of_File loop
      Script;
   end loop;
end Play_Scripts;
