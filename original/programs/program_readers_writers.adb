--  Readers share a value, a writer has it alone, and 'Count
--  keeps new readers out while a writer waits.

--  ANCHOR: state
with Ada.Text_IO; use Ada.Text_IO;

procedure Program_Readers_Writers is
   Value : Natural := 0;

   protected Lock is
      entry Start_Read;
      entry Start_Write;
      procedure End_Read;
      procedure End_Write;
      function Waiting return Natural;
   private
      Readers : Natural := 0;
      Writing : Boolean := False;
   end Lock;
   --  ANCHOR_END: state

   --  ANCHOR: entries
   protected body Lock is
      entry Start_Read
        when not Writing and Start_Write'Count = 0 is
      begin
         Readers := Readers + 1;
      end Start_Read;

      entry Start_Write
        when not Writing and Readers = 0 is
      begin
         Writing := True;
      end Start_Write;
      --  ANCHOR_END: entries

      --  ANCHOR: procedures
      procedure End_Read is
      begin
         Readers := Readers - 1;
      end End_Read;

      procedure End_Write is
      begin
         Writing := False;
      end End_Write;

      function Waiting return Natural is
        (Start_Read'Count + Start_Write'Count);
   end Lock;
   --  ANCHOR_END: procedures

   --  ANCHOR: clients
   Work : constant Duration := 0.000_1;

   task type Reader (Rounds : Positive);
   task body Reader is
      Seen : Natural;
   begin
      for Round in 1 .. Rounds loop
         Lock.Start_Read;
         Seen := Value;
         delay Work;
         if Value /= Seen then
            Put_Line ("a writer got in");
         elsif Rounds = 1 then
            Put_Line ("a reader sees" & Seen'Img);
         end if;
         Lock.End_Read;
         delay Work;
      end loop;
   end Reader;

   task type Writer (Rounds : Positive);
   task body Writer is
      Seen : Natural;
   begin
      for Round in 1 .. Rounds loop
         Lock.Start_Write;
         Seen := Value;
         delay Work;
         Value := Seen + 1;
         Lock.End_Write;
         delay 4 * Work;
      end loop;
   end Writer;
   --  ANCHOR_END: clients

   --  ANCHOR: scene
   procedure Await (Callers : Positive) is
   begin
      while Lock.Waiting < Callers loop
         delay 0.001;
      end loop;
      Put_Line ("waiting:" & Callers'Img);
   end Await;

   procedure One_By_One is
   begin
      Lock.Start_Read;
      declare
         Early : Reader (1);
      begin
         null;
      end;
      declare
         Author : Writer (1);
      begin
         Await (1);
         declare
            Late : Reader (1);
         begin
            Await (2);
            Lock.End_Read;
         end;
      end;
   end One_By_One;
   --  ANCHOR_END: scene
--  ANCHOR: crowd
begin
   One_By_One;
   declare
      Browser : Reader (2);
      Writers : array (1 .. 2) of Writer (1);
   begin
      null;
   end;
   Put_Line ("after the crowd:" & Value'Img);
end Program_Readers_Writers;
--  ANCHOR_END: crowd
