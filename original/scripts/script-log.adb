--  Where each call has got to, and what happened since the last event.

separate (Script)
protected body Log is
   procedure Note (Text : String) is
   begin
      Append (Notes, " " & Text);
   end Note;

   procedure Add (Kind : Verb; Route : String; N : out Positive) is
   begin
      Last := Last + 1;
      N := Last;
      Calls (N).Kind := Kind;
      Calls (N).Route := To_Unbounded_String (Route);
      Calls (N).Is_Short := Kind in Try | Brief;
      Calls (N).Hasty := Calls (N).Is_Short;
   end Add;

   procedure Step (N : Positive; P : in out Place; Way : out Exit_Kind) is
      C    : Call_Record renames Calls (N);
      Sign : constant Character :=
        (if Stopped then '.' else Element (C.Route, 2 * C.Hops + 2));
   begin
      Note (Image (N) & "@" & P & Sign);
      C.Hops := C.Hops + 1;
      if Sign = '!' then
         raise Failure;
      elsif Sign = '.' then
         Way := Back;
      else
         P := Element (C.Route, 2 * C.Hops + 1);
         C.Hasty := C.Is_Short and then Sign = '~';
         if Owner (P) in Member then
            Way := (if Sign = '~' then To_Task_Abort else To_Task);
         else
            Way := (if Sign = '~' then To_Object_Abort else To_Object);
         end if;
      end if;
   end Step;

   procedure Hurry (N : Positive; Work_Ends : Boolean) is
      C : Call_Record renames Calls (N);
   begin
      C.Is_Short := True;
      C.Hasty := C.Hops = 0 or else Element (C.Route, 2 * C.Hops) = '~';
      C.Work_Ends := Work_Ends;
   end Hurry;

   entry Work (for N in Call_Number) when Calls (N).Work_Ends is
   begin
      null;
   end Work;

   procedure Conclude (N : Positive; Outcome : String) is
   begin
      if not Calls (N).Done then
         Calls (N).Done := True;
         Calls (N).Outcome :=
           To_Unbounded_String (" " & Image (N) & ":" & Outcome);
      end if;
   end Conclude;

   procedure Stop_Routes is
   begin
      Stopped := True;
   end Stop_Routes;

   procedure Take (Seen : Views; Line : out Unbounded_String) is
   begin
      Line := To_Unbounded_String (" |");
      for V of Seen loop
         Append (Line, V.Queued (1)'Image & V.Queued (2)'Image);
      end loop;
      for C of Calls (1 .. Last) loop
         Append (Notes, C.Outcome);
         C.Outcome := Null_Unbounded_String;
      end loop;
      Append (Line, " |" & Notes);
      Notes := Null_Unbounded_String;
   end Take;

   function Get (N : Positive) return Call_Record is (Calls (N));

   function Size return Natural is (Length (Notes));

   function Accounts_For (Seen : Views) return Boolean is
      Missing : Integer := 0;
   begin
      for C of Calls (1 .. Last) loop
         if not C.Done and then C.Hasty then
            return False;
         end if;
         Missing := Missing + Boolean'Pos (not C.Done);
      end loop;
      for V of Seen loop
         Missing := Missing - V.Queued (1) - V.Queued (2);
      end loop;
      return Missing = 0;
   end Accounts_For;
end Log;
