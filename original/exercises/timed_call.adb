--  Buys a ticket at one of two offices. The arguments are in
--  seconds: the limit, when Near opens, how long a sale
--  takes, and when Far opens. A fifth names an office, 1 or
--  2, whose task ends instead of opening.

with Ada.Command_Line; use Ada.Command_Line;
with Ada.Text_IO;      use Ada.Text_IO;

procedure Timed_Call is
   function Seconds (I : Positive) return Duration is
     (Duration'Value (Argument (I)));

   task type Office (Number : Positive) is
      entry Sell (Ticket : out Positive);
   end Office;

   task body Office is
   begin
      delay Seconds (if Number = 1 then 2 else 4);
      if Argument_Count < 5
        or else Positive'Value (Argument (5)) /= Number
      then
         accept Sell (Ticket : out Positive) do
            delay Seconds (3);
            Ticket := Number;
         end Sell;
      end if;
   end Office;

   Near : Office (1);
   Far  : Office (2);

   --  ANCHOR: buy
   function Buy (Limit : Duration) return Positive is
      Ticket : Positive;
   begin
      select
         Near.Sell (Ticket);
      or
         delay Limit;
         Far.Sell (Ticket);
      end select;
      return Ticket;
   end Buy;
   --  ANCHOR_END: buy
begin
   Put_Line (if Buy (Seconds (1)) = 1 then "Near" else "Far");
   abort Near, Far;
exception
   when Tasking_Error =>
      Put_Line ("Tasking_Error");
      abort Near, Far;
end Timed_Call;
