--  A block waits until its tasks have set up their
--  declarations, and is told if one of them could not.

with Ada.Text_IO; use Ada.Text_IO;

procedure Pair_Activation is
   function Open (Port : Natural) return Natural is
   begin
      if Port = 0 then
         raise Constraint_Error with "no such port";
      end if;
      delay 0.05;
      Put_Line ("port" & Port'Img & ": open");
      return Port;
   end Open;

   Served : Natural := 0;

   task type Server (Port : Natural);
   task body Server is
      Socket : constant Natural := Open (Port);
   begin
      Served := Socket;
   end Server;
begin
   declare
      Bad  : Server (0);
      Good : Server (80);
   begin  --  Waits here for both to reach their "begin".
      Put_Line ("main: both are up");
   exception
      when Tasking_Error =>
         Put_Line ("main: a server failed to start");
   end;
   Put_Line ("served on port" & Served'Img);
end Pair_Activation;
