--  Replaces the first half of Play in examples/sites/starter.adb.

type Flags is array (1 .. N) of Boolean;

type Memory is record
   Clock    : Natural := 0;
   Request  : Natural := 0;  --  its stamp; 0 for none
   Missing  : Natural := 0;  --  answers still to come
   Deferred : Flags   := [others => False];
end record;

Site : Memory;

procedure demande is
begin
   Site.Clock := Site.Clock + 1;
   Site.Request := Site.Clock;
   Site.Missing := N - 1;
   for j in 1 .. N loop
      if j /= me then
         Send (REQUETE, Site.Clock, To => j);
      end if;
   end loop;
end demande;

procedure attente is null;

procedure fin is
begin
   Site.Request := 0;
   for j in 1 .. N loop
      if Site.Deferred (j) then
         Send (QUITTANCE, Site.Clock, To => j);
         Site.Deferred (j) := False;
      end if;
   end loop;
end fin;

procedure recoit
  (Kind : MsgTypes; Stamp : Natural; From : Positive)
is
   Ahead : constant Boolean :=
     Site.Request < Stamp
     or (Site.Request = Stamp and me < From);
begin
   Site.Clock := Natural'Max (Site.Clock, Stamp) + 1;
   if Kind = QUITTANCE then
      Site.Missing := Site.Missing - 1;
   elsif Site.Request /= 0 and Ahead then
      Site.Deferred (From) := True;
   else
      Send (QUITTANCE, Site.Clock, To => From);
   end if;
end recoit;

function Granted return Boolean is
  (Site.Request /= 0 and Site.Missing = 0);
