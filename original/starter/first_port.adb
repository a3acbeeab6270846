--  Three savers pay into an account, and the main program
--  spends the money. examples/programs/first_port.rs is its port.

with Ada.Text_IO; use Ada.Text_IO;

procedure First_Port is
   --  ANCHOR: entries
   task Account is
      entry Pay (Amount : Positive);
      entry Spend (Amount : Positive; Left : out Natural);
   end Account;

   task type Saver is
      entry Start (Amount : Positive);
   end Saver;

   protected Tally is
      procedure Finish;
      entry Wait_For_All;
   private
      Finished : Natural := 0;
   end Tally;
   --  ANCHOR_END: entries

   --  ANCHOR: objects
   Savers : array (1 .. 3) of Saver;

   protected body Tally is
      procedure Finish is
      begin
         Finished := Finished + 1;
      end Finish;

      entry Wait_For_All when Finished = 3 is
      begin
         Put_Line ("savers finished:" & Finished'Image);
      end Wait_For_All;
   end Tally;
   --  ANCHOR_END: objects

   --  ANCHOR: account
   task body Account is
      Balance : Natural := 0;
   begin
      loop
         select
            accept Pay (Amount : Positive) do
               Balance := Balance + Amount;
            end Pay;
         or
            when Balance >= 50 =>
               accept Spend
                 (Amount : Positive; Left : out Natural)
               do
                  Balance := Balance - Amount;
                  Left := Balance;
               end Spend;
         or
            terminate;
         end select;
      end loop;
   end Account;
   --  ANCHOR_END: account

   --  ANCHOR: saver
   task body Saver is
      Mine : Positive;
   begin
      accept Start (Amount : Positive) do
         Mine := Amount;
      end Start;
      Account.Pay (Mine);
      Tally.Finish;
   end Saver;
   --  ANCHOR_END: saver

   --  ANCHOR: main
   Left : Natural;
begin
   for I in Savers'Range loop
      Savers (I).Start (10 * I);
   end loop;
   Tally.Wait_For_All;
   Account.Spend (45, Left);
   Put_Line ("left:" & Left'Image);
end First_Port;
--  ANCHOR_END: main
