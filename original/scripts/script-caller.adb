--  Makes call N, and logs how it ended.

separate (Script)
task body Caller is
   Kind  : constant Verb := Log.Get (N).Kind;
   First : constant Place := Element (Log.Get (N).Route, 1);
   P     : Place := First;

   --  No handler sees an abort, but a variable's Finalize does.
   type Witness is new Ada.Finalization.Limited_Controlled with null record;
   overriding procedure Finalize (Unused : in out Witness) is
   begin
      Log.Conclude (N, "aborted");
   end Finalize;

   function Is_Served return Boolean is
   begin
      if Owner (First) in Member then
         case Kind is
            when Call =>
               Servers (Owner (First)).E (Index (First)) (N, P);
            when Try =>
               select
                  Servers (Owner (First)).E (Index (First)) (N, P);
               else
                  return False;
               end select;
            when Trigger =>
               select
                  Servers (Owner (First)).E (Index (First)) (N, P);
                  return True;
               then abort
                  Log.Work (N);
               end select;
               return False;
            when others =>
               select
                  Servers (Owner (First)).E (Index (First)) (N, P);
               or
                  delay (if Kind = Brief then Moment else Ages);
                  return False;
               end select;
         end case;
      else
         case Kind is
            when Call =>
               Object.E (Index (First)) (N, P);
            when Try =>
               select
                  Object.E (Index (First)) (N, P);
               else
                  return False;
               end select;
            when Trigger =>
               select
                  Object.E (Index (First)) (N, P);
                  return True;
               then abort
                  Log.Work (N);
               end select;
               return False;
            when others =>
               select
                  Object.E (Index (First)) (N, P);
               or
                  delay (if Kind = Brief then Moment else Ages);
                  return False;
               end select;
         end case;
      end if;
      return True;
   end Is_Served;

   Unused : Witness;
begin
   loop
      if Is_Served then
         Log.Conclude (N, "served-" & P);
         exit;
      elsif not Awaited or else Log.Get (N).Hops > 0 then
         Log.Conclude (N, "withdrawn");
         exit;
      end if;
      delay Pause;  --  The task is still on its way to its select.
   end loop;
exception
   when Failure => Log.Conclude (N, "failed");
   when Tasking_Error => Log.Conclude (N, "ended");
   when Program_Error => Log.Conclude (N, "program-error");
end Caller;
