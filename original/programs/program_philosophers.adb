--  Five philosophers deadlock over five forks, and then dine
--  by taking the forks in one agreed order.

--  ANCHOR: forks
with Ada.Synchronous_Barriers; use Ada.Synchronous_Barriers;
with Ada.Text_IO; use Ada.Text_IO;

procedure Program_Philosophers is
   type Seat is mod 5;

   task type Fork is
      entry Pick_Up;
      entry Put_Down;
   end Fork;

   task body Fork is
   begin
      loop
         select
            accept Pick_Up;
         or
            terminate;
         end select;
         accept Put_Down;
      end loop;
   end Fork;
   --  ANCHOR_END: forks

   --  ANCHOR: seats
   Forks : array (Seat) of Fork;

   Last_Given : Seat := Seat'Last;

   function Next_Seat return Seat is
   begin
      Last_Given := Last_Given + 1;
      return Last_Given;
   end Next_Seat;

   Meals : array (Seat) of Natural := (others => 0);

   procedure Report (Title : String) is
   begin
      Put (Title & ", meals:");
      for Eaten of Meals loop
         Put (Eaten'Img);
      end loop;
      New_Line;
   end Report;
   --  ANCHOR_END: seats

   --  ANCHOR: deadlock
   Everybody : Synchronous_Barrier (Seat'Modulus);

   task type Naive (Me : Seat := Next_Seat);
   task body Naive is
      Unused : Boolean;
   begin
      Forks (Me).Pick_Up;
      Wait_For_Release (Everybody, Unused);
      select
         Forks (Me + 1).Pick_Up;
         Meals (Me) := Meals (Me) + 1;
         Forks (Me + 1).Put_Down;
      or
         delay 0.05;  --  Give up, unfed.
      end select;
      Wait_For_Release (Everybody, Unused);
      Forks (Me).Put_Down;
   end Naive;
   --  ANCHOR_END: deadlock

   --  ANCHOR: cure
   task type Orderly (Me : Seat := Next_Seat);
   task body Orderly is
      First  : constant Seat := Seat'Min (Me, Me + 1);
      Second : constant Seat := Seat'Max (Me, Me + 1);
   begin
      for Meal in 1 .. 20 loop
         Forks (First).Pick_Up;
         delay 0.000_5;  --  Time for a neighbour to reach.
         Forks (Second).Pick_Up;
         Meals (Me) := Meals (Me) + 1;
         Forks (Second).Put_Down;
         Forks (First).Put_Down;
      end loop;
   end Orderly;
   --  ANCHOR_END: cure
--  ANCHOR: dinners
begin
   declare
      Table : array (Seat) of Naive;
   begin
      null;
   end;
   Report ("left fork first");
   declare
      Table : array (Seat) of Orderly;
   begin
      null;
   end;
   Report ("lower fork first");
end Program_Philosophers;
--  ANCHOR_END: dinners
