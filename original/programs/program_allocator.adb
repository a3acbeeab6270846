--  A pool of three units that serves its largest request first.
--  Requests wait in an entry family, and some of them give up.

--  ANCHOR: declarations
with Ada.Text_IO; use Ada.Text_IO;

procedure Program_Allocator is
   Units : constant := 3;
   subtype Size is Positive range 1 .. Units;

   Hasty   : constant := 100;  --  Milliseconds.
   Patient : constant := 600_000;

   protected Pool is
      entry Request (N : Size);
      procedure Release (N : Size);
      function Left return Natural;
      function Asked return Natural;
      function Waiting (Over : Natural) return Natural;
   private
      entry Wait (Size);
      Free  : Natural := Units;
      Calls : Natural := 0;
   end Pool;
   --  ANCHOR_END: declarations

   --  ANCHOR: entries
   protected body Pool is
      entry Request (N : Size) when True is
      begin
         Calls := Calls + 1;
         requeue Wait (N) with abort;
      end Request;

      entry Wait (for N in Size)
        when Free >= N and Waiting (Over => N) = 0 is
      begin
         Free := Free - N;
      end Wait;
      --  ANCHOR_END: entries

      --  ANCHOR: operations
      procedure Release (N : Size) is
      begin
         Free := Free + N;
      end Release;

      function Left return Natural is (Free);
      function Asked return Natural is (Calls);

      function Waiting (Over : Natural) return Natural is
         Sum : Natural := 0;
      begin
         for N in Over + 1 .. Units loop
            Sum := Sum + Wait (N)'Count;
         end loop;
         return Sum;
      end Waiting;
   end Pool;
   --  ANCHOR_END: operations

   --  ANCHOR: client
   task type Client (N : Size; Limit : Positive);
   task body Client is
   begin
      select
         Pool.Request (N);
         Put_Line ("client for" & N'Img & ": served");
         Pool.Release (N);
      or
         delay Duration (Limit) / 1000;
         Put_Line ("client for" & N'Img & ": gave up");
      end select;
   end Client;
   --  ANCHOR_END: client

   --  ANCHOR: watching
   procedure Await_Call (Number : Positive) is
   begin
      while Pool.Asked < Number loop
         delay 0.001;
      end loop;
   end Await_Call;

   procedure Report (Event : String) is
   begin
      Put_Line (Event & ":" & Pool.Left'Img & " free,"
                & Pool.Waiting (0)'Img & " waiting");
   end Report;
   --  ANCHOR_END: watching

   --  ANCHOR: hasty
   Ahead : Natural;
begin
   Pool.Request (2);
   Report ("main took 2");
   declare
      Medium : Client (2, Hasty);
   begin
      null;
   end;

   declare
      Large : Client (3, Hasty);
   begin
      Await_Call (3);
      Pool.Request (1);  --  Held up by Large.
      Ahead := Pool.Waiting (Over => 1);
   end;
   Report ("main took 1, overtaking" & Ahead'Img);
   --  ANCHOR_END: hasty

   --  ANCHOR: patient
   declare
      Small : Client (1, Patient);
      Large : Client (3, Patient);
   begin
      Await_Call (6);
      Pool.Release (2);
      Report ("main gave back 2");
      Pool.Release (1);
   end;
   Report ("the end");
end Program_Allocator;
--  ANCHOR_END: patient
