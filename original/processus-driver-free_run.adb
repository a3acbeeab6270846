--  A free run: a user, a link and a carrier for each site. The tasks
--  choose their own order, and a summary is printed at the end.

with Ada.Command_Line;

separate (Processus.Driver)
package body Free_Run is
   subtype Count is Long_Long_Integer;

   Counting : constant Boolean := Options.Mode /= Options.Bench;

   --  The steps still owed: each call of a user, and each message sent.
   --  "The users are done and the links are empty" would come too early,
   --  because "accept fin;" frees its caller before the LIBERE is sent.
   protected Owed is
      procedure Message_Sent;
      procedure Step_Done;
      entry Wait (Messages : out Count);
   private
      Steps : Count := 3 * Count (N) * Count (Options.Rounds);
      Total : Count := 0;
   end Owed;

   protected body Owed is
      procedure Message_Sent is
      begin
         Steps := Steps + 1;
         Total := Total + 1;
      end Message_Sent;

      procedure Step_Done is
      begin
         Steps := Steps - 1;
      end Step_Done;

      entry Wait (Messages : out Count) when Steps = 0 is
      begin
         Messages := Total;
      end Wait;
   end Owed;

   --  The FIFO queue into one site.
   protected type Link is
      procedure Put (Msg : Message);
      procedure Close;
      entry Take (Msg : out Message; Open : out Boolean);
   private
      Queue  : Queues.List;
      Closed : Boolean := False;
   end Link;

   protected body Link is
      procedure Put (Msg : Message) is
      begin
         Queue.Append (Msg);
      end Put;

      procedure Close is
      begin
         Closed := True;
      end Close;

      entry Take (Msg : out Message; Open : out Boolean)
        when Closed or not Queue.Is_Empty is
      begin
         Open := not Closed;
         if Open then
            Msg := Queue.First_Element;
            Queue.Delete_First;
         end if;
      end Take;
   end Link;

   Links : array (1 .. N) of Link;

   task type Carrier (me : Positive);

   --  ANCHOR: carrier
   task body Carrier is
      Msg  : Message;
      Open : Boolean;
   begin
      loop
         Links (me).Take (Msg, Open);
         exit when not Open;
         Sites (me).recoit
           (Msg.msgType, Msg.estampille, Msg.emetteur);
      end loop;
   end Carrier;
   --  ANCHOR_END: carrier

   procedure Post (Msg : Message; j : Positive) is
   begin
      if Counting then
         Owed.Message_Sent;
      end if;
      Links (j).Put (Msg);
   end Post;

   procedure Step_Done is
   begin
      if Counting then
         Owed.Step_Done;
      end if;
   end Step_Done;

   procedure Run is
      type Carrier_Access is access Carrier;
      Carriers : array (1 .. N) of Carrier_Access with Unreferenced;
      Messages : Count;
   begin
      --  This block is the users' master: it is left when they have ended.
      declare
         type User_Access is access TacheUsager;
         Users : array (1 .. N) of User_Access with Unreferenced;
      begin
         for me in 1 .. N loop
            Carriers (me) := new Carrier (me);
            Users (me) := new TacheUsager (me);
         end loop;
      end;
      if Counting then
         Owed.Wait (Messages);
         Options.Print
           ("entries:" & Resource.Visits'Image
            & ", messages:" & Messages'Image
            & ", most sites inside at once:" & Resource.Most_Inside'Image);
      end if;
      if Resource.Most_Inside > 1 then
         Ada.Command_Line.Set_Exit_Status (1);
      end if;
      --  ANCHOR: close
      for Each of Links loop
         Each.Close;
      end loop;
      --  ANCHOR_END: close
   end Run;
end Free_Run;
