with Ada.Command_Line;             use Ada.Command_Line;
with Ada.Strings.Fixed;            use Ada.Strings.Fixed;
with Ada.Synchronous_Task_Control; use Ada.Synchronous_Task_Control;
with Ada.Text_IO;                  use Ada.Text_IO;

package body Road is
   --  For each car, and for whether the step takes it off.
   Moves : array (1 .. 9, Boolean) of Suspension_Object;
   Waved : Boolean := False with Atomic;

   function Steps_With (Text : String; From : Positive := 2) return Natural is
     (if From > Argument_Count then 0
      else Ada.Strings.Fixed.Count (Argument (From), Text)
           + Steps_With (Text, From + 1));

   function Cars return Natural is (Steps_With ("comes"));

   function Heading (Car : Positive) return Way is
     (if Steps_With (Tail (Car'Img, 1) & " comes east") > 0
      then East else West);

   procedure Approach (Car : Positive) is
   begin
      Suspend_Until_True (Moves (Car, False));
   end Approach;

   procedure Wave_On (Car : Positive) is
   begin
      Put (Car'Img);
      Waved := True;
   end Wave_On;

   procedure Cross (Car : Positive) is
   begin
      Suspend_Until_True (Moves (Car, True));
   end Cross;

   task Director;

   task body Director is
      Pause : constant Duration := Duration'Value (Argument (1));
   begin
      delay Pause;
      for I in 2 .. Argument_Count loop
         Put (Argument (I) & " | waves on");
         Waved := False;
         if Argument (I) = "six seconds pass" then
            delay 6.0;
         else
            Set_True (Moves (Positive'Value (Head (Argument (I), 1)),
                             Tail (Argument (I), 6) = "leaves"));
            delay Pause;
         end if;
         Put_Line (if Waved then "" else " nobody");
      end loop;
   end Director;
end Road;
