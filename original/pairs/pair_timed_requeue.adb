--  A timed call that is requeued "with abort" keeps its
--  limit, and is withdrawn from the second queue.

with Ada.Text_IO; use Ada.Text_IO;

procedure Pair_Timed_Requeue is
   Limit : constant Duration := 0.05;

   task Desk is
      entry Ask;
      entry Put;
      entry Close;
   private
      entry Later;
   end Desk;

   task body Desk is
      Stock : Natural := 0;
   begin
      loop
         select
            accept Ask do
               if Stock = 0 then
                  requeue Later with abort;
               end if;
               Stock := Stock - 1;
            end Ask;
         or
            when Stock > 0 =>
               accept Later;
               Stock := Stock - 1;
         or
            accept Put;
            Stock := Stock + 1;
         or
            accept Close;
            exit;
         end select;
      end loop;
      Put_Line ("left:" & Stock'Img);
   end Desk;
begin
   select
      Desk.Ask;
      Put_Line ("client: served");
   or
      delay Limit;
      Put_Line ("client: gave up");
   end select;
   Desk.Put;
   Desk.Close;
end Pair_Timed_Requeue;
