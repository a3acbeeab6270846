--  The prime sieve as a pipeline that grows: each filter makes the
--  next with "new". They all have one master, the procedure Sieve.

--  ANCHOR: declarations
with Ada.Text_IO; use Ada.Text_IO;

procedure Program_Sieve is
   Last : constant := 30;

   procedure Sieve is
      task type Filter (Prime : Positive) is
         entry Pass (N : Positive);
      end Filter;
      --  ANCHOR_END: declarations

      --  ANCHOR: new
      --  This line makes Sieve the master.
      type Link is access Filter;

      function New_Filter (Prime : Positive) return Link is
      begin
         return new Filter (Prime);
      end New_Filter;
      --  ANCHOR_END: new

      --  ANCHOR: filter
      task body Filter is
         Next   : Link;
         Number : Positive;
      begin
         Put_Line ("prime" & Prime'Img);
         loop
            select
               accept Pass (N : Positive) do
                  Number := N;
               end Pass;
            or
               terminate;
            end select;

            if Number mod Prime /= 0 then
               if Next = null then
                  Next := New_Filter (Number);
               else
                  Next.Pass (Number);
               end if;
            end if;
         end loop;
      end Filter;
      --  ANCHOR_END: filter

      --  ANCHOR: master
      First : Link;
   begin
      First := New_Filter (2);
      for N in 3 .. Last loop
         First.Pass (N);
      end loop;
   end Sieve;  --  Waits here for every filter.
begin
   Sieve;
   Put_Line ("the sieve has ended");
end Program_Sieve;
--  ANCHOR_END: master
