--  A protected function reads under the object's lock.
--  A call from inside the object does not lock again.

with Ada.Text_IO; use Ada.Text_IO;

procedure Pair_Protected_Function is
   protected Bank is
      procedure Save;
      function Saved return Natural;
      function Total return Natural;
   private
      Current : Natural := 1000;
      Savings : Natural := 0;
   end Bank;

   protected body Bank is
      procedure Save is
      begin
         Current := Current - 1;
         Savings := Savings + 1;
      end Save;

      function Saved return Natural is (Savings);
      function Total return Natural is (Current + Saved);
   end Bank;
begin
   declare
      task Saver;
      task body Saver is
      begin
         for Coin in 1 .. 1000 loop
            Bank.Save;
         end loop;
      end Saver;

      Wrong : Natural := 0;
   begin
      for Audit in 1 .. 1000 loop
         if Bank.Total /= 1000 then
            Wrong := Wrong + 1;
         end if;
      end loop;
      Put_Line ("wrong totals:" & Wrong'Img);
   end;
   Put_Line ("saved:" & Bank.Saved'Img);
end Pair_Protected_Function;
