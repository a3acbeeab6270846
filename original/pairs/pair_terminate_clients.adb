--  A server outlives each of its clients, whichever entry
--  that client calls.

with Ada.Text_IO; use Ada.Text_IO;

procedure Pair_Terminate_Clients is
   Room  : constant Positive := 4;
   Items : constant Positive := 3;
begin
   declare
      task Shelf is
         entry Put;
         entry Take;
      end Shelf;

      task body Shelf is
         Stock : Natural := 0;
      begin
         loop
            select
               when Stock < Room =>
                  accept Put;
                  Stock := Stock + 1;
            or
               when Stock > 0 =>
                  accept Take;
                  Stock := Stock - 1;
            or
               terminate;
            end select;
         end loop;
      end Shelf;

      task Supplier;
      task body Supplier is
      begin
         for Item in 1 .. Items loop
            Shelf.Put;
         end loop;
      end Supplier;

      task Customer;
      task body Customer is
      begin
         for Item in 1 .. Items loop
            delay 0.005;
            Shelf.Take;
         end loop;
         Put_Line ("customer: took" & Items'Img);
      end Customer;
   begin
      null;
   end;  --  Waits here for all three.
   Put_Line ("the shelf has ended");
end Pair_Terminate_Clients;
