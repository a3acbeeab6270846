--  A periodic sensor jams, and a watchdog resets it. The watchdog
--  has one select for its delay and another for its terminate.

--  ANCHOR: declarations
with Ada.Real_Time; use Ada.Real_Time;
with Ada.Text_IO;   use Ada.Text_IO;

procedure Program_Watchdog is
   Period  : constant Time_Span := Milliseconds (20);
   Silence : constant Duration := 0.05;

   task Sensor is
      entry Reset;
   end Sensor;

   task Watchdog is
      entry Arm;
      entry Kick;
      entry Disarm;
   end Watchdog;
   --  ANCHOR_END: declarations

   --  ANCHOR: sensor
   task body Sensor is
      Start : constant Time := Clock;
      Next  : Time := Start;
      Due   : Natural;
   begin
      Watchdog.Arm;
      for Cycle in 1 .. 5 loop
         Next := Next + Period;
         delay until Next;
         if Cycle = 3 then
            accept Reset;  --  Jammed.
         end if;
         Watchdog.Kick;
         Due := (Next - Start) / Milliseconds (1);
         Put_Line ("sensor: due at" & Due'Img & " ms");
      end loop;
      Watchdog.Disarm;
      if Clock >= Next then
         Put_Line ("sensor: done, and not early");
      end if;
   end Sensor;
   --  ANCHOR_END: sensor

   --  ANCHOR: alarm
   procedure Alarm is
   begin
      select
         Sensor.Reset;
         Put_Line ("watchdog: reset the sensor");
      else
         null;  --  It is only late.
      end select;
   end Alarm;
   --  ANCHOR_END: alarm

   --  ANCHOR: watchdog
   task body Watchdog is
   begin
      loop
         select
            accept Arm;
         or
            terminate;
         end select;

         loop
            select
               accept Kick;
            or
               accept Disarm;
               exit;
            or
               delay Silence;
               Alarm;
            end select;
         end loop;
      end loop;
   end Watchdog;
   --  ANCHOR_END: watchdog

--  ANCHOR: master
begin
   null;  --  Waits here for both tasks.
end Program_Watchdog;
--  ANCHOR_END: master
