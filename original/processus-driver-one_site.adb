--  Plays one site for "lamport --program", by the lines of docs/programs.md.
--  A line is a call of an entry, and its answer is what the task then did.

with Ada.Strings.Unbounded; use Ada.Strings.Unbounded;
with Ada.Synchronous_Task_Control; use Ada.Synchronous_Task_Control;
with GNAT.Regpat; use GNAT.Regpat;

separate (Processus.Driver)
package body One_Site is
   --  Written by the task as it steps, and read once Done is set.
   Done         : Suspension_Object;
   Answer       : Unbounded_String;
   Last_Clock   : Integer;
   Last_Granted : Boolean;

   procedure Post (Msg : Message; j : Positive) is
   begin
      Append (Answer, "send " & Msg.msgType'Image & Msg.estampille'Image
              & " to" & j'Image & ASCII.LF);
   end Post;

   procedure Step_Done (Clock : Integer; file : Slots; Granted : Boolean) is
   begin
      Append (Answer, "state clock" & Clock'Image & ", file");
      for Slot of file loop
         Append (Answer, " " & Slot.msgType'Image & Slot.estampille'Image);
      end loop;
      Append (Answer, ASCII.LF
              & (if Granted then "granted" else "not granted"));
      Last_Clock := Clock;
      Last_Granted := Granted;
      Set_True (Done);
   end Step_Done;

   Start   : constant Pattern_Matcher := Compile ("^start (\d+) of (\d+)$");
   Arrival : constant Pattern_Matcher :=
     Compile ("^recoit (REQUETE|QUITTANCE|LIBERE) (\d+) from (\d+)$");

   --  The line in hand, and its parts after a match.
   Line  : Unbounded_String;
   Words : Match_Array (0 .. 3);

   procedure Refuse (Reason : String) with No_Return is
   begin
      Options.Refuse (To_String (Line) & ": " & Reason);
   end Refuse;

   function Matches (Pattern : Pattern_Matcher) return Boolean is
   begin
      Match (Pattern, To_String (Line), Words);
      return Words (0) /= No_Match;
   end Matches;

   function Word (K : Positive) return String is
     (Slice (Line, Words (K).First, Words (K).Last));

   function Number (K : Positive) return Natural is
   begin
      return Integer'Value (Word (K));
   exception
      when Constraint_Error =>
         Refuse ("a number is at most" & Integer'Last'Image);
   end Number;

   --  An overflow would end the task in silence, and leave us waiting.
   procedure Need_Room_After (Stamp : Integer) is
   begin
      if Integer'Max (Last_Clock, Stamp) = Integer'Last then
         Refuse ("the clock would pass Integer'Last");
      end if;
   end Need_Room_After;

   --  Plays lines up to the next "start". This procedure is the task's
   --  master: at its end the task takes its "terminate", and is freed.
   procedure Live (me : Positive) is
      type Turns is (Demande, Attente, Fin);
      Turn : Turns := Demande;
      Ours : ExclusionMutuelle (me);
   begin
      Last_Clock := 0;
      Last_Granted := False;
      --  The task shows its variables only after a step.
      Options.Print ("state new" & ASCII.LF & "not granted");
      loop
         Line := To_Unbounded_String (Options.Next_Line);
         exit when Line = "" or else Matches (Start);
         Answer := Null_Unbounded_String;
         if Matches (Arrival) then
            if Number (3) not in 1 .. N or Number (3) = me then
               Refuse ("the sender is not one of the other sites");
            end if;
            Need_Room_After (Number (2));
            Ours.recoit (MsgTypes'Value (Word (1)), Number (2), Number (3));
         elsif Line = "demande" and Turn = Demande then
            Need_Room_After (0);
            Ours.demande;
            Turn := Attente;
         elsif Line = "attente" and Turn = Attente and Last_Granted then
            Ours.attente;
            Turn := Fin;
         elsif Line = "fin" and Turn = Fin and Last_Granted then
            Ours.fin;
            Turn := Demande;
         elsif Line = "demande" or Line = "attente" or Line = "fin" then
            Refuse ("the step is impossible");
         else
            Refuse ("not a step in the canonical spelling");
         end if;
         --  A bodyless accept frees us before its statements have run.
         Suspend_Until_True (Done);
         Options.Print (To_String (Answer));
      end loop;
   end Live;

   procedure Run is
   begin
      Line := To_Unbounded_String (Options.Next_Line);
      while Line /= "" loop
         if not Matches (Start)
           or else Number (1) not in 1 .. N
           or else Number (2) /= N
         then
            Refuse ("expected ""start I of" & N'Image
                    & """, with I from 1 to" & N'Image);
         end if;
         Live (Number (1));
      end loop;
   end Run;
end One_Site;
