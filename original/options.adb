with Ada.Command_Line; use Ada.Command_Line;
with Ada.Strings.Fixed; use Ada.Strings.Fixed;
with Ada.Strings.Unbounded; use Ada.Strings.Unbounded;
with Ada.Strings.UTF_Encoding; use Ada.Strings.UTF_Encoding;
with Ada.Text_IO; use Ada.Text_IO;
with GNAT.OS_Lib;

package body Options is
   package OS renames GNAT.OS_Lib;

   subtype Site_Count is Positive range 1 .. 64;

   The_Mode   : Modes      := Run;
   The_Sites  : Site_Count := 2;
   The_Rounds : Natural    := 3;

   function Mode return Modes is (The_Mode);
   function Sites return Positive is (The_Sites);
   function Rounds return Natural is (The_Rounds);

   --  An exception would leave the other tasks waiting, so this ends them all.
   procedure Refuse (Reason : String) is
   begin
      Put_Line (Standard_Error, "error: " & Reason);
      OS.OS_Exit (2);
   exception
      when Device_Error =>
         OS.OS_Exit (2);
   end Refuse;

   procedure Print (Line : String) is
      Broken_Pipe : constant := 32;  --  EPIPE
   begin
      Put_Line (Line);
      Flush;
   exception
      when Device_Error =>
         if OS.Errno = Broken_Pipe then
            OS.OS_Exit (0);
         end if;
         Refuse ("cannot write the output: " & OS.Errno_Message);
   end Print;

   function Input return String is
     (if The_Mode = Replay then "the scenario" else "the input");

   --  Buffer (Taken + 1 .. Filled) has been read, and not yet used.
   Buffer        : String (1 .. 4096);
   Taken, Filled : Integer := 0;
   At_End        : Boolean := False;

   --  The end of the input reads as the end of a line.
   function Next_Byte return Character is
   begin
      if Taken = Filled then
         Taken := 0;
         Filled := OS.Read (OS.Standin, Buffer'Address, Buffer'Length);
      end if;
      if Filled < 0 then
         Refuse ("cannot read " & Input & ": " & OS.Errno_Message);
      elsif Filled = 0 then
         At_End := True;
         return ASCII.LF;
      end if;
      Taken := Taken + 1;
      if Buffer (Taken) = ASCII.NUL then
         Refuse (Input & " is UTF-16, or not text: save it as UTF-8");
      end if;
      return Buffer (Taken);
   end Next_Byte;

   --  One line, less its comment. CR LF ends this line and an empty one.
   function Next_Code return String is
      Code       : String (1 .. 1000) := (others => ' ');
      Last       : Natural := 0;
      In_Comment : Boolean := False;
      Byte       : Character;
   begin
      loop
         Byte := Next_Byte;
         exit when Byte in ASCII.CR | ASCII.LF;
         In_Comment := In_Comment or Byte = '#';
         if not In_Comment then
            if Last = Code'Last then
               Refuse ("a line is longer than" & Last'Image & " bytes");
            end if;
            Last := Last + 1;
            Code (Last) := (if Byte = ASCII.HT then ' ' else Byte);
         end if;
      end loop;
      if Code (BOM_8'Range) = BOM_8 then
         Code (BOM_8'Range) := (others => ' ');
      end if;
      return Trim (Code, Ada.Strings.Both);
   end Next_Code;

   --  A line that was read for its N, and that the driver has yet to see.
   Put_Back : Unbounded_String;

   function Next_Line return String is
   begin
      if Put_Back /= "" then
         return Line : constant String := To_String (Put_Back) do
            Put_Back := Null_Unbounded_String;
         end return;
      end if;
      while not At_End loop
         declare
            Code : constant String := Next_Code;
         begin
            if Code /= "" then
               return Code;
            end if;
         end;
      end loop;
      return "";
   end Next_Line;

begin
   if Argument_Count >= 1 then
      The_Mode := Modes'Value (Argument (1));
   end if;
   if Argument_Count > (if The_Mode in Replay | Site then 1 else 3) then
      raise Constraint_Error;
   end if;
   if Argument_Count >= 2 then
      The_Sites := Integer'Value (Argument (2));
   end if;
   if Argument_Count = 3 then
      The_Rounds := Integer'Value (Argument (3));
   end if;
   if The_Mode = Replay then
      declare
         Line : constant String := Next_Line;
      begin
         if Head (Line, 6) /= "sites " then
            Refuse ("a scenario starts with ""sites N""");
         end if;
         The_Sites := Integer'Value (Line (Line'First + 6 .. Line'Last));
      exception
         when Constraint_Error =>
            Refuse (Line & ": a scenario has 1 to 64 sites");
      end;
   elsif The_Mode = Site then
      declare
         Line  : constant String := Next_Line;
         Space : constant Natural := Index (Line, " ", Ada.Strings.Backward);
      begin
         Put_Back := To_Unbounded_String (Line);
         if Head (Line, 6) = "start " then
            The_Sites := Integer'Value (Line (Space .. Line'Last));
         elsif Line /= "" then
            Refuse (Line & ": the first line is ""start I of N""");
         end if;
      exception
         when Constraint_Error =>
            Refuse (Line & ": there are 1 to 64 sites");
      end;
   end if;
exception
   when Constraint_Error =>
      Refuse ("usage: processus [run [SITES [ROUNDS]] | replay < SCENARIO "
              & "| site], with 1 to 64 sites");
end Options;
