--  Two printers share a spool of jobs, and can deadlock.

with Ada.Text_IO; use Ada.Text_IO;

procedure Spooler is
   Jobs    : constant array (1 .. 3) of Positive := (1, 4, 1);
   Printed : array (1 .. 2) of Natural := (0, 0);

   protected Spool is
      entry Take (Pages : out Positive);
      function Is_Empty return Boolean;
   private
      Next : Positive := 1;
   end Spool;

   protected body Spool is
      entry Take (Pages : out Positive) when not Is_Empty is
      begin
         Pages := Jobs (Next);
         Next := Next + 1;
      end Take;

      function Is_Empty return Boolean is (Next > Jobs'Last);
   end Spool;

   task type Printer (Me : Positive);

   task body Printer is
      Pages : Positive;
   begin
      --  ANCHOR: faulty
      while not Spool.Is_Empty loop
         Spool.Take (Pages);
         delay Duration (Pages) / 10;
         Printed (Me) := Printed (Me) + Pages;
      end loop;
      --  ANCHOR_END: faulty
   end Printer;
begin
   declare
      Left  : Printer (1);
      Right : Printer (2);
   begin
      null;
   end;
   Put_Line ("printed" & Natural'Image (Printed (1) + Printed (2)) & " pages");
end Spooler;
