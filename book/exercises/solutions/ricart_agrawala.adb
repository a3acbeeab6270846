--  examples/sites/starter.adb, filled in. A QUITTANCE that is held back does
--  the work of a LIBERE.

pragma Ada_2022;  --  for the 'Image of a record

with Ada.Strings.Fixed; use Ada.Strings.Fixed;
with Ada.Strings.Maps; use Ada.Strings.Maps;
with Ada.Text_IO; use Ada.Text_IO;
with GNAT.String_Split; use GNAT.String_Split;

procedure Ricart_Agrawala is
   type MsgTypes is (REQUETE, QUITTANCE, LIBERE);

   procedure Send (Kind : MsgTypes; Stamp : Natural; To : Positive) is
   begin
      Put_Line ("send " & Kind'Image & Stamp'Image & " to" & To'Image);
   end Send;

   --  The words of the last line read.
   Words : Slice_Set;

   function Word (K : Slice_Number) return String is (Slice (Words, K));
   function Number (K : Slice_Number) return Natural is
     (Natural'Value (Word (K)));

   procedure Read_Line is
   begin
      Create (Words, Get_Line, Separators => " " & ASCII.CR, Mode => Multiple);
   end Read_Line;

   --  Plays site "me" of N, up to the next "start".
   procedure Play (me, N : Positive) is
      --  ANCHOR: site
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
      --  ANCHOR_END: site

      One_Line : constant Character_Mapping := To_Mapping ([ASCII.LF], " ");
   begin
      loop
         Put_Line ("state " & Translate (Site'Image, One_Line));
         Put_Line (if Granted then "granted" else "not granted");
         Flush;
         Read_Line;
         exit when Word (1) = "start";
         if Word (1) = "demande" then
            demande;
         elsif Word (1) = "attente" then
            attente;
         elsif Word (1) = "fin" then
            fin;
         else  --  recoit KIND STAMP from J
            recoit (MsgTypes'Value (Word (2)), Number (3), Number (5));
         end if;
      end loop;
   end Play;
begin
   Read_Line;
   loop  --  start I of N
      Play (me => Number (2), N => Number (4));
   end loop;
exception
   when End_Error =>
      null;  --  the program ends when its input does
end Ricart_Agrawala;
