--  A site that speaks the protocol and has no algorithm yet. Copy it to a
--  folder "mine", fill in the first half of Play, and try:
--
--    gnatmake -D mine -o mine/site mine/starter.adb
--    cargo run -- check --program mine/site
--
--  To debug, write to standard error: Put_Line (Standard_Error, ...)

pragma Ada_2022;  --  for the 'Image of a record

with Ada.Strings.Fixed; use Ada.Strings.Fixed;
with Ada.Strings.Maps; use Ada.Strings.Maps;
with Ada.Text_IO; use Ada.Text_IO;
with GNAT.String_Split; use GNAT.String_Split;

procedure Starter is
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
      --  Keep all that the site remembers in this record,
      --  which is printed as its state.
      type Memory is record
         Clock  : Natural := 0;
         Asking : Boolean := False;
      end record;

      Site : Memory;

      --  Our user asks to enter.
      procedure demande is
      begin
         Site.Clock := Site.Clock + 1;
         Site.Asking := True;
         for j in 1 .. N loop
            if j /= me then
               Send (REQUETE, Site.Clock, To => j);
            end if;
         end loop;
      end demande;

      --  Our user enters.
      procedure attente is null;

      --  Our user leaves.
      procedure fin is
      begin
         Site.Asking := False;
      end fin;

      --  A message arrives.
      procedure recoit
        (Kind : MsgTypes; Stamp : Natural; From : Positive) is
      begin
         null;
      end recoit;

      --  May our user enter, or stay inside?
      function Granted return Boolean is (Site.Asking);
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
end Starter;
