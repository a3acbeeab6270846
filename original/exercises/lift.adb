--  A lift for two. The first argument is a pause, and each of
--  the others is a step of a scene.

with Ada.Command_Line;  use Ada.Command_Line;
with Ada.Strings.Fixed; use Ada.Strings.Fixed;
with Ada.Text_IO;       use Ada.Text_IO;

procedure Lift is
   --  ANCHOR: given
   type Floor is range 0 .. 2;
   type Trip is record
      From, To : Floor;
   end record;

   protected Car is
      entry Ride (T : Trip);
      procedure Stop_At (F : Floor);
      function Queues return String;
   private
      entry Waiting (Floor) (T : Trip);
      entry Riding (Floor) (Unused : Trip);
      Here   : Floor := 0;
      Aboard : Natural := 0;
   end Car;
   --  ANCHOR_END: given

   protected body Car is
      --  ANCHOR: entries
      entry Ride (T : Trip) when True is
      begin
         requeue Waiting (T.From) with abort;
      end Ride;

      entry Waiting (for F in Floor) (T : Trip)
        when Here = F and Aboard < 2 is
      begin
         Aboard := Aboard + 1;
         requeue Riding (T.To);
      end Waiting;

      entry Riding (for F in Floor) (Unused : Trip)
        when Here = F is
      begin
         Aboard := Aboard - 1;
      end Riding;

      procedure Stop_At (F : Floor) is
      begin
         Here := F;
      end Stop_At;
      --  ANCHOR_END: entries

      function Queues return String is
        ("waiting" & Waiting (0)'Count'Img & Waiting (1)'Count'Img
         & Waiting (2)'Count'Img & ", riding" & Riding (0)'Count'Img
         & Riding (1)'Count'Img & Riding (2)'Count'Img
         & ", aboard" & Aboard'Img);
   end Car;

   Pause : constant Duration := Duration'Value (Argument (1));

   type Fate is (None, Arrives, Gives_Up);
   News : array (Character range '1' .. '9') of Fate := (others => None)
     with Atomic_Components;

   --  Its step reads "1 rides 0 to 2", perhaps with ", timed".
   task type Passenger (Step : Positive);

   task body Passenger is
      Text : constant String := Argument (Step);
      T    : constant Trip :=
        (Floor'Value (Text (9 .. 9)), Floor'Value (Text (14 .. 14)));
   begin
      select
         Car.Ride (T);
         News (Text (1)) := Arrives;
      or
         delay (if Tail (Text, 5) = "timed" then Pause / 2 else 600.0);
         News (Text (1)) := Gives_Up;
      end select;
   end Passenger;

   type Passenger_Ref is access Passenger;
   Passengers : array (2 .. Argument_Count) of Passenger_Ref;
begin
   for Step in Passengers'Range loop
      if Head (Argument (Step), 4) = "stop" then
         Car.Stop_At (Floor'Value (Tail (Argument (Step), 1)));
      else
         Passengers (Step) := new Passenger (Step);
      end if;
      delay Pause;
      Put (Argument (Step) & " | " & Car.Queues);
      for Who in News'Range loop
         case News (Who) is
            when None     => null;
            when Arrives  => Put (", " & Who & " arrives");
            when Gives_Up => Put (", " & Who & " gives up");
         end case;
         News (Who) := None;
      end loop;
      New_Line;
   end loop;
end Lift;
