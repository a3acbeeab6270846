--  Plays one script from standard input. In tests/rendezvous/scripts, mod.rs
--  explains the language, and play.rs is this program in Rust.

with Ada.Finalization;
with Ada.Strings.Fixed;
with Ada.Strings.Unbounded; use Ada.Strings.Unbounded;
with Ada.Text_IO;           use Ada.Text_IO;

procedure Script is
   type Verb is
     (Call, Patient, Trigger, Try, Brief, Wait, Linger, Offer, Poll, Nap,
      Quit, End_Work, Abort_Caller, Abort_Task, Open, Close, Count, Look);

   Moment : constant Duration := 0.001;
   Ages   : constant Duration := 600.0;
   Pause  : constant Duration := 0.000_05;

   Failure : exception;

   --  Entries a and b are task 1's, c and d task 2's, e and f the object's.
   subtype Place is Character range 'a' .. 'f';
   subtype Member is Positive range 1 .. 2;
   Names : constant array (1 .. 3, Member) of Place := ("ab", "cd", "ef");

   function Owner (P : Place) return Positive is
     ((Place'Pos (P) - Place'Pos ('a')) / 2 + 1);
   function Index (P : Place) return Member is
     ((Place'Pos (P) - Place'Pos ('a')) mod 2 + 1);
   function Image (N : Natural) return String is
     (Ada.Strings.Fixed.Trim (N'Image, Ada.Strings.Left));

   type Guards is array (Member) of Boolean;
   type Counts is array (Member) of Natural;

   type Order is record
      Kind    : Verb := Look;
      Is_Open : Guards := (False, False);
   end record;

   type View is record
      Doing  : Order;
      Queued : Counts := (0, 0);
   end record;
   type Views is array (1 .. 3) of View;

   type Call_Record is record
      Kind           : Verb;
      Route, Outcome : Unbounded_String;
      Hops           : Natural := 0;
      Hasty, Done    : Boolean := False;  --  Hasty: it leaves any queue.
      Is_Short       : Boolean := False;
      Work_Ends      : Boolean := False;
   end record;
   subtype Call_Number is Positive range 1 .. 24;
   type Call_Records is array (Call_Number) of Call_Record;

   type Exit_Kind is
     (Back, To_Task, To_Task_Abort, To_Object, To_Object_Abort);

   protected Log is
      procedure Note (Text : String);
      procedure Add (Kind : Verb; Route : String; N : out Positive);
      procedure Step (N : Positive; P : in out Place; Way : out Exit_Kind);
      procedure Hurry (N : Positive; Work_Ends : Boolean);
      entry Work (Call_Number);
      procedure Conclude (N : Positive; Outcome : String);
      procedure Stop_Routes;
      procedure Take (Seen : Views; Line : out Unbounded_String);
      function Get (N : Positive) return Call_Record;
      function Size return Natural;
      function Accounts_For (Seen : Views) return Boolean;
   private
      Calls   : Call_Records;
      Last    : Natural := 0;
      Notes   : Unbounded_String;
      Stopped : Boolean := False;
   end Log;

   protected body Log is separate;

   task type Server is
      entry E (Member) (N : Positive; P : in out Place);
      entry Obey (Given : Order; Seen : out View);
   end Server;
   Servers : array (Member) of access Server;

   protected Object is
      entry E (Member) (N : Positive; P : in out Place);
      procedure Set (M : Member; To : Verb);
      function Seen return View;
   private
      Is_Open, Reads_Count : Guards := (False, False);
   end Object;

   --  What a body does with call N. P becomes the entry that it goes to.
   function Step (N : Positive; P : in out Place) return Exit_Kind is
      Way : Exit_Kind;
   begin
      Log.Step (N, P, Way);
      return Way;
   end Step;

   task body Server is separate;

   --  GNAT 12 does not see that Step changes P.
   pragma Warnings (Off, "formal parameter ""P"" is not modified");
   pragma Warnings (Off, "mode could be ""in"" instead of*");

   protected body Object is
      entry E (for M in Member) (N : Positive; P : in out Place)
        when Is_Open (M) or else (Reads_Count (M) and then E (M)'Count > 0) is
      begin
         case Step (N, P) is
            when Back => null;
            when To_Task => requeue Servers (Owner (P)).E (Index (P));
            when To_Task_Abort =>
               requeue Servers (Owner (P)).E (Index (P)) with abort;
            when To_Object => requeue E (Index (P));
            when To_Object_Abort => requeue E (Index (P)) with abort;
         end case;
      end E;

      procedure Set (M : Member; To : Verb) is
      begin
         Is_Open (M) := To = Open;
         Reads_Count (M) := To = Count;
      end Set;

      function Seen return View is
        ((Doing => <>, Queued => (E (1)'Count, E (2)'Count)));
   end Object;

   task type Caller (N : Positive; Awaited : Boolean);
   task body Caller is separate;

   function Tell (T : Member; Given : Order) return View is
      Seen : View;
   begin
      Servers (T).Obey (Given, Seen);
      return Seen;
   exception
      when Tasking_Error => return (others => <>);
   end Tell;

   --  Waits until two looks agree, and every call is over or in a queue.
   function Settled return Views is
      Seen, Before : Views;
      Size         : Integer := -1;
   begin
      loop
         for T in Member loop
            Seen (T) := Tell (T, (others => <>));
         end loop;
         Seen (3) := Object.Seen;
         if Log.Accounts_For (Seen) then
            exit when Seen = Before and then Size = Log.Size;
            Before := Seen;
            Size := Log.Size;
         else
            Size := -1;
            delay Pause;
         end if;
      end loop;
      return Seen;
   end Settled;

   procedure Print (Event : String; Seen : Views) is
      Line : Unbounded_String;
   begin
      Log.Take (Seen, Line);
      Put_Line (Event & To_String (Line));
   end Print;

   Seen : Views;

   function Is_Awaited (P : Place) return Boolean is
     (Seen (Owner (P)).Doing.Is_Open (Index (P)));
begin
   declare
      type Caller_Access is access Caller;
      Callers : array (Call_Number) of Caller_Access;

      procedure Play (Kind : Verb; Text : String) is
         First : constant Character := Text (Text'First);
         N     : Positive;

         function Has (P : Place) return Boolean is
           (for some C of Text => C = P);
      begin
         case Kind is
            when Call .. Brief =>
               Log.Add (Kind, Text, N);
               Callers (N) := new Caller (N, Is_Awaited (First));
               if Kind = Brief then
                  Seen := Settled;
                  delay 2 * Moment;  --  Its limit passes.
               end if;
            when Wait .. Quit =>
               N := Member'Value ((1 => First));
               Seen (N) :=
                 Tell (N, (Kind, (Has (Names (N, 1)), Has (Names (N, 2)))));
            when End_Work | Abort_Caller =>
               Log.Hurry (Positive'Value (Text), Kind = End_Work);
               if Kind = Abort_Caller then
                  abort Callers (Positive'Value (Text)).all;
               end if;
            when Abort_Task =>
               abort Servers (Member'Value (Text)).all;
            when others =>
               --  Several calls would race to a task that waits.
               if Kind = Open
                 and then Seen (3).Queued (Index (First)) > 1
                 and then (for some P in Place => Is_Awaited (P))
               then
                  Log.Note ("skipped");
               else
                  Object.Set (Index (First), Kind);
               end if;
         end case;
      end Play;
   begin
      declare
         One, Two : aliased Server;
      begin
         Servers := (One'Unchecked_Access, Two'Unchecked_Access);
         loop
            declare
               Event : constant String := Get_Line;
               Space : constant Natural :=
                 Ada.Strings.Fixed.Index (Event, " ");
            begin
               exit when Event = "finish";
               Play (Verb'Value (Event (1 .. Space - 1)),
                     Event (Space + 1 .. Event'Last));
               Seen := Settled;
               Print (Event, Seen);
            end;
         end loop;
         for T in Member loop
            if Seen (T).Doing.Kind /= Offer then
               Play (Quit, Image (T));
            end if;
         end loop;
      end;
      for T in Member loop
         if Seen (T).Doing.Kind = Offer then
            Log.Note ("terminated");
         end if;
      end loop;
      Log.Stop_Routes;
      Object.Set (1, Open);
      Object.Set (2, Open);
   end;
   Print ("finish", (3 => Object.Seen, others => <>));
end Script;
