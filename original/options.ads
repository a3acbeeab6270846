--  The command line, and standard input and output:
--
--    processus [run [SITES [ROUNDS]]]   a free run and its summary
--    processus bench SITES ROUNDS       the same, with nothing counted
--    processus replay                   the scenario on standard input
--    processus site                     one site, for "lamport --program"

package Options is
   type Modes is (Run, Bench, Replay, Site);

   function Mode return Modes;

   --  In a replay, this comes from the scenario's "sites" line, and for
   --  a site from its first "start" line.
   function Sites return Positive;

   function Rounds return Natural;

   --  Says why on standard error, and exits with status 2.
   procedure Refuse (Reason : String) with No_Return;

   --  Writes a line to standard output, or refuses. If the reader of a pipe
   --  has gone, the program ends quietly.
   procedure Print (Line : String);

   --  The next line of standard input that is neither blank nor a comment,
   --  without its comment; "" at the end of the input. Refuses input that
   --  cannot be read as text.
   function Next_Line return String;
end Options;
