--  "select ... then abort" abandons a piece of work when
--  its trigger, here an entry call, completes.

with Ada.Text_IO; use Ada.Text_IO;

procedure Pair_Then_Abort is
   task Alarm is
      entry Ring;
   end Alarm;

   task body Alarm is
   begin
      delay 0.05;
      accept Ring;
   end Alarm;

   type Counter is mod 2**64;
   Steps  : Counter := 0 with Atomic;
   Before : Counter;
begin
   select
      Alarm.Ring;
      Put_Line ("alarm: the work is abandoned");
   then abort
      loop
         delay 0.001;
         Steps := Steps + 1;
      end loop;
   end select;

   Before := Steps;
   delay 0.05;
   Put_Line ("steps since:" & Counter'Image (Steps - Before));
end Pair_Then_Abort;
