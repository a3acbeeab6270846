--  Hands the sites' messages and steps to the driver of the chosen mode.

with Ada.Containers.Doubly_Linked_Lists;

separate (Processus)
package body Driver is
   use type Options.Modes;

   package Queues is new Ada.Containers.Doubly_Linked_Lists (Message);

   package Free_Run is
      procedure Run;
      procedure Post (Msg : Message; j : Positive);
      procedure Step_Done;
   end Free_Run;

   package Replay is
      procedure Run;
      procedure Post (Msg : Message; j : Positive);
      procedure Step_Done (Clock : Integer; file : Slots; Granted : Boolean);
   end Replay;

   package One_Site is
      procedure Run;
      procedure Post (Msg : Message; j : Positive);
      procedure Step_Done (Clock : Integer; file : Slots; Granted : Boolean);
   end One_Site;

   package body Free_Run is separate;
   package body Replay is separate;
   package body One_Site is separate;

   Mode : constant Options.Modes := Options.Mode;

   procedure Run is
   begin
      case Mode is
         when Options.Run | Options.Bench =>
            Free_Run.Run;
         when Options.Replay =>
            Replay.Run;
         when Options.Site =>
            One_Site.Run;
      end case;
   end Run;

   procedure Post (Msg : Message; j : Positive) is
   begin
      case Mode is
         when Options.Run | Options.Bench =>
            Free_Run.Post (Msg, j);
         when Options.Replay =>
            Replay.Post (Msg, j);
         when Options.Site =>
            One_Site.Post (Msg, j);
      end case;
   end Post;

   procedure Step_Done (Clock : Integer; file : Slots; Granted : Boolean) is
   begin
      case Mode is
         when Options.Run | Options.Bench =>
            Free_Run.Step_Done;
         when Options.Replay =>
            Replay.Step_Done (Clock, file, Granted);
         when Options.Site =>
            One_Site.Step_Done (Clock, file, Granted);
      end case;
   end Step_Done;
end Driver;
