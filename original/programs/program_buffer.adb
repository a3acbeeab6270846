--  A bounded buffer, with two producers and two consumers that
--  all end at different times.

--  ANCHOR: entries
with Ada.Text_IO; use Ada.Text_IO;

procedure Program_Buffer is
   Room : constant Positive := 4;

   task type Bounded_Buffer is
      entry Put (Item : Positive);
      entry Take (Item : out Positive);
   end Bounded_Buffer;
   --  ANCHOR_END: entries

   --  ANCHOR: buffer
   task body Bounded_Buffer is
      Items : array (0 .. Room - 1) of Positive;
      First, Held : Natural := 0;
   begin
      loop
         select
            when Held < Room =>
               accept Put (Item : Positive) do
                  Items ((First + Held) mod Room) := Item;
               end Put;
               Held := Held + 1;
         or
            when Held > 0 =>
               accept Take (Item : out Positive) do
                  Item := Items (First);
               end Take;
               First := (First + 1) mod Room;
               Held := Held - 1;
         or
            terminate;
         end select;
      end loop;
   end Bounded_Buffer;
   --  ANCHOR_END: buffer

   --  ANCHOR: clients
   procedure Produce_And_Consume is
      Buffer : Bounded_Buffer;
      Sums   : array (1 .. 2) of Natural := (0, 0);

      task type Producer (First, Last : Positive);
      task body Producer is
      begin
         for Item in First .. Last loop
            Buffer.Put (Item);
         end loop;
      end Producer;

      task type Consumer (Id, Wanted : Positive);
      task body Consumer is
         Item : Positive;
      begin
         for Turn in 1 .. Wanted loop
            delay 0.000_2;  --  Slow, so the buffer fills.
            Buffer.Take (Item);
            Sums (Id) := Sums (Id) + Item;
         end loop;
      end Consumer;
      --  ANCHOR_END: clients
   --  ANCHOR: masters
   begin
      declare
         Modest : Consumer (1, Wanted => 30);
         Greedy : Consumer (2, Wanted => 70);
      begin
         declare
            Short : Producer (1, 20);
            Long  : Producer (21, 100);
         begin
            null;
         end;
         Put_Line ("the producers have ended");
      end;
      Put_Line ("the consumers have ended");
      Put_Line ("sum:" & Natural'Image (Sums (1) + Sums (2)));
   end Produce_And_Consume;
begin
   Produce_And_Consume;
   Put_Line ("the buffer has ended");
end Program_Buffer;
--  ANCHOR_END: masters
