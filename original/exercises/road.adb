with Ada.Command_Line;  use Ada.Command_Line;
with Ada.Strings.Fixed; use Ada.Strings.Fixed;
with Ada.Text_IO;       use Ada.Text_IO;

package body Road is
   subtype Number is Positive range 1 .. 9;
   type Counts is array (Number) of Natural;

   --  A car's first step brings it, and its second takes it off.
   protected Scene is
      procedure Move (Car : Number);
      entry Come (Number);
      entry Go (Number);
      procedure Wave (Car : Number);
      procedure Report (Step : String);
   private
      Steps : Counts := (others => 0);
      Waved : Counts;
      Last  : Natural := 0;
   end Scene;

   protected body Scene is
      procedure Move (Car : Number) is
      begin
         Steps (Car) := Steps (Car) + 1;
      end Move;

      entry Come (for Car in Number) when Steps (Car) > 0 is
      begin
         null;
      end Come;

      entry Go (for Car in Number) when Steps (Car) > 1 is
      begin
         null;
      end Go;

      procedure Wave (Car : Number) is
      begin
         Last := Last + 1;
         Waved (Last) := Car;
      end Wave;

      procedure Report (Step : String) is
      begin
         Put (Step & " | waves on");
         for Car of Waved (1 .. Last) loop
            Put (Car'Img);
         end loop;
         Put_Line (if Last = 0 then " nobody" else "");
         Last := 0;
      end Report;
   end Scene;

   function Steps_With (Text : String) return Natural is
      Found : Natural := 0;
   begin
      for I in 2 .. Argument_Count loop
         Found := Found + Ada.Strings.Fixed.Count (Argument (I), Text);
      end loop;
      return Found;
   end Steps_With;

   function Cars return Natural is (Steps_With ("comes"));

   function Heading (Car : Positive) return Way is
     (if Steps_With (Tail (Car'Img, 1) & " comes east") > 0
      then East else West);

   procedure Approach (Car : Positive) is
   begin
      Scene.Come (Car);
   end Approach;

   procedure Wave_On (Car : Positive) is
   begin
      Scene.Wave (Car);
   end Wave_On;

   procedure Cross (Car : Positive) is
   begin
      Scene.Go (Car);
   end Cross;

   task Director;

   task body Director is
      Pause : constant Duration := Duration'Value (Argument (1));
   begin
      delay Pause;
      for I in 2 .. Argument_Count loop
         if Argument (I) = "six seconds pass" then
            delay 6.0;
         else
            Scene.Move (Number'Value (Head (Argument (I), 1)));
            delay Pause;
         end if;
         Scene.Report (Argument (I));
      end loop;
   end Director;
end Road;
