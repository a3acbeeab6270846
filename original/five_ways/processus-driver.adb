--  Stands in for the driver, and asks the task ExclusionMutuelle the questions
--  of the table in "One loop, five ways". tests/book/five_ways builds it.

separate (Processus)
package body Driver is
   Patience : constant Duration := 0.2;

   --  The test has the site pass attente'Count as its clock.
   Waiting : Integer := 0 with Atomic;

   --  While shut, it holds a site in the body of recoit for a REQUETE.
   protected Gate is
      procedure Shut;
      procedure Open;
      entry Pass;
      entry Reached;
      function Passed return Natural;
   private
      Is_Open : Boolean := True;
      Passes  : Natural := 0;
   end Gate;

   protected body Gate is
      procedure Shut is
      begin
         Is_Open := False;
         Passes := 0;
      end Shut;

      procedure Open is
      begin
         Is_Open := True;
      end Open;

      entry Pass when Is_Open is
      begin
         Passes := Passes + 1;
      end Pass;

      entry Reached when Pass'Count > 0 is
      begin
         null;
      end Reached;

      function Passed return Natural is (Passes);
   end Gate;

   procedure Post (Msg : Message; j : Positive) is
   begin
      Gate.Pass;
   end Post;

   procedure Step_Done (Clock : Integer; file : Slots; Granted : Boolean) is
   begin
      Waiting := Clock;
   end Step_Done;

   type Calls is (Demande, Attente, Fin, Request);

   task type Caller (Callee : access ExclusionMutuelle; Call : Calls);

   task body Caller is
   begin
      case Call is
         when Demande => Callee.demande;
         when Attente => Callee.attente;
         when Fin     => Callee.fin;
         when Request => Callee.recoit (REQUETE, 1, 2);
      end case;
   end Caller;

   function Guards return Boolean is
      S    : aliased ExclusionMutuelle (1);
      Held : Boolean;
   begin
      S.demande;  --  closes all three
      declare
         D : Caller (S'Access, Demande);
         A : Caller (S'Access, Attente);
         F : Caller (S'Access, Fin);
      begin
         delay 5 * Patience;
         Held := D'Callable and A'Callable and F'Callable;
         S.recoit (QUITTANCE, 2, 2);  --  opens them, one after another
      end;
      return Held;
   end Guards;

   function Withdrawal return Boolean is
      S : aliased ExclusionMutuelle (1);
   begin
      Gate.Shut;
      declare
         First : Caller (S'Access, Request);
      begin
         Gate.Reached;
         select
            S.recoit (REQUETE, 1, 2);
         or
            delay 0.01;
         end select;
         Gate.Open;
      end;
      S.recoit (QUITTANCE, 2, 2);  --  comes after any call still queued
      return Gate.Passed = 1;
   end Withdrawal;

   function Count return Boolean is
      S    : aliased ExclusionMutuelle (1);
      A, B : Caller (S'Access, Attente);
      Seen : Boolean := False;
   begin
      for Try in 1 .. 500 loop
         S.recoit (LIBERE, 0, 2);  --  makes the site report
         delay 0.01;
         Seen := Waiting = 2;
         exit when Seen;
      end loop;
      S.demande;
      S.recoit (QUITTANCE, 1_000, 2);
      return Seen;
   end Count;

   --  Returns only if the site takes its terminate.
   function Ending return Boolean is
      S : ExclusionMutuelle (1);
   begin
      return S'Callable;
   end Ending;

   function Staying return Boolean is
      S : aliased ExclusionMutuelle (1);
   begin
      declare
         User : Caller (S'Access, Demande);
      begin
         null;  --  waits for the user to end
      end;
      S.recoit (REQUETE, 1, 2);
      return True;
   exception
      when Tasking_Error => return False;
   end Staying;

   function Cancelling return Boolean is
      S      : aliased ExclusionMutuelle (1);
      Stayed : Boolean;
   begin
      Gate.Shut;
      declare
         Victim : Caller (S'Access, Request);
      begin
         Gate.Reached;
         abort Victim;
         delay Patience;
         Stayed := not Victim'Terminated;
         Gate.Open;
      end;
      return Stayed;
   end Cancelling;

   procedure Run is
   begin
      Options.Print ("Guards " & Boolean'Image (Guards));
      Options.Print ("Withdrawal " & Boolean'Image (Withdrawal));
      Options.Print ("Count " & Boolean'Image (Count));
      Options.Print ("Ending " & Boolean'Image (Ending));
      Options.Print ("Staying " & Boolean'Image (Staying));
      Options.Print ("Cancelling " & Boolean'Image (Cancelling));
   end Run;
end Driver;
