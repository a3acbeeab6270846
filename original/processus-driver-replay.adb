--  Plays a scenario through the real entries, one rendezvous at a time, and
--  prints each step as JSON. The scenario plays the users and the carriers.

with Ada.Command_Line;
with Ada.Strings.Fixed;
with Ada.Strings.Unbounded; use Ada.Strings.Unbounded;
with Ada.Synchronous_Task_Control; use Ada.Synchronous_Task_Control;
with Ada.Text_IO;
with GNAT.Regpat; use GNAT.Regpat;

separate (Processus.Driver)
package body Replay is
   Links  : array (1 .. N, 1 .. N) of Queues.List;
   Inside : array (1 .. N) of Boolean := (others => False);

   --  Written by the site that steps, and read once Done is set.
   Done        : Suspension_Object;
   Posted, State : Unbounded_String;

   --  No step takes this long, so a call still waiting met a closed guard.
   Patience : constant Duration := 5.0;

   function Image (Number : Integer) return String is
     (Ada.Strings.Fixed.Trim (Number'Image, Ada.Strings.Left));

   function Fields (Kind : MsgTypes; Stamp : Integer) return String is
     ("""kind"":""" & Kind'Image & """,""stamp"":" & Image (Stamp));

   procedure Post (Msg : Message; j : Positive) is
   begin
      Links (Msg.emetteur, j).Append (Msg);
      Append (Posted, (if Posted = "" then "" else ",")
              & "{""to"":" & Image (j) & ","
              & Fields (Msg.msgType, Msg.estampille) & "}");
   end Post;

   procedure Step_Done (Clock : Integer; file : Slots; Granted : Boolean) is
   begin
      State :=
        To_Unbounded_String ("""clock"":" & Image (Clock) & ",""file"":[");
      for j in file'Range loop
         Append (State, (if j = 1 then "{" else ",{")
                 & Fields (file (j).msgType, file (j).estampille) & "}");
      end loop;
      Append (State, "],""granted"":" & (if Granted then "true" else "false"));
      Set_True (Done);
   end Step_Done;

   --  Calls a user's entry. False if its guard is closed.
   function Accepted (Name : String; me : Positive) return Boolean is
   begin
      if Name = "demande" then
         select
            Sites (me).demande;
            return True;
         or
            delay Patience;
         end select;
      elsif Name = "attente" and not Inside (me) then
         select
            Sites (me).attente;
            Inside (me) := True;
            Resource.Enter;
            return True;
         or
            delay Patience;
         end select;
      elsif Name = "fin" and Inside (me) then
         select
            Sites (me).fin;
            Inside (me) := False;
            Resource.Leave;
            return True;
         or
            delay Patience;
         end select;
      end if;
      return False;
   end Accepted;

   Grammar : constant Pattern_Matcher :=
     Compile ("^(demande|attente|fin|recoit) (\d\d?)(?: from (\d\d?))?$");

   procedure Play (Step : Positive; Line : String) is
      Words : Match_Array (0 .. 3);

      function Word (K : Positive) return String is
        (Line (Words (K).First .. Words (K).Last));

      function Site (K : Positive) return Positive is
      begin
         if Words (K) = No_Match or else Integer'Value (Word (K)) not in 1 .. N
         then
            Options.Refuse (Line & ": not a step of these sites");
         end if;
         return Integer'Value (Word (K));
      end Site;

      Received : Unbounded_String := To_Unbounded_String ("null");
      me       : Positive;
      Msg      : Message;
   begin
      Match (Grammar, Line, Words);
      if Words (0) = No_Match
        or else (Word (1) = "recoit") = (Words (3) = No_Match)
      then
         Options.Refuse (Line & ": not a step in the canonical spelling");
      end if;
      me := Site (2);
      Posted := Null_Unbounded_String;
      if Word (1) = "recoit" then
         if Links (Site (3), me).Is_Empty then
            Options.Refuse (Line & ": the link is empty");
         end if;
         Msg := Links (Site (3), me).First_Element;
         Links (Site (3), me).Delete_First;
         Sites (me).recoit (Msg.msgType, Msg.estampille, Msg.emetteur);
         Received := To_Unbounded_String
           ("{""from"":" & Image (Msg.emetteur) & ","
            & Fields (Msg.msgType, Msg.estampille) & "}");
      elsif not Accepted (Word (1), me) then
         Options.Refuse (Line & ": the step is impossible");
      end if;
      --  A bodyless accept frees us before its statements have run.
      Suspend_Until_True (Done);
      Options.Print
        ("{""step"":" & Image (Step) & ",""site"":" & Image (me)
         & ",""entry"":""" & Word (1) & """,""received"":"
         & To_String (Received & ",""sent"":[" & Posted & "]," & State)
         & "}");
   end Play;

   procedure Run is
   begin
      for Step in Positive loop
         declare
            Line : constant String := Options.Next_Line;
         begin
            exit when Line = "";
            Play (Step, Line);
         end;
      end loop;
      if Resource.Most_Inside > 1 then
         Ada.Text_IO.Put_Line
           (Ada.Text_IO.Standard_Error, "violation: two sites were inside");
         Ada.Command_Line.Set_Exit_Status (1);
      end if;
   end Run;
end Replay;
