--  An accept inside another holds two callers at once.
--  An exception in the inner body reaches them both.

with Ada.Text_IO; use Ada.Text_IO;

procedure Pair_Nested_Accept is
   Too_Low : exception;

   procedure Trade (Bid : Natural) is
      task Broker is
         entry Sell (Price : Natural);
         entry Buy (Offer : Natural);
      end Broker;

      task body Broker is
      begin
         accept Sell (Price : Natural) do
            accept Buy (Offer : Natural) do
               if Offer < Price then
                  raise Too_Low;
               end if;
            end Buy;
         end Sell;
      end Broker;

      Bought, Sold : Boolean := False;
   begin
      declare
         task Buyer;
         task body Buyer is
         begin
            Broker.Buy (Offer => Bid);
            Bought := True;
         exception
            when Too_Low => null;
         end Buyer;
      begin
         Broker.Sell (Price => 10);
         Sold := True;
      exception
         when Too_Low => null;
      end;
      Put_Line ("offer" & Bid'Img & ": "
        & (if Sold then "sold" else "kept") & ", "
        & (if Bought then "bought" else "refused"));
   end Trade;
begin
   Trade (Bid => 12);
   Trade (Bid => 8);
end Pair_Nested_Accept;
