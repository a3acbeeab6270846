--  Runs the select that it is told to, once. Only a task can read its own
--  counts, so a select that waits also accepts Obey, last, and starts again.
--  A requeue must stand in the accept itself, hence the six equal bodies.

separate (Script)
task body Server is
   Now, Next : Order;
begin
   while Next.Kind /= Quit loop
      Now := Next;
      Next := (others => <>);
      begin
         if Now.Kind = Poll then
            select
               when Now.Is_Open (1) =>
                  accept E (1) (N : Positive; P : in out Place) do
                     case Step (N, P) is
                        when Back => null;
                        when To_Task =>
                           requeue Servers (Owner (P)).E (Index (P));
                        when To_Task_Abort =>
                           requeue Servers (Owner (P)).E (Index (P))
                             with abort;
                        when To_Object => requeue Object.E (Index (P));
                        when To_Object_Abort =>
                           requeue Object.E (Index (P)) with abort;
                     end case;
                  end E;
            or
               when Now.Is_Open (2) =>
                  accept E (2) (N : Positive; P : in out Place) do
                     case Step (N, P) is
                        when Back => null;
                        when To_Task =>
                           requeue Servers (Owner (P)).E (Index (P));
                        when To_Task_Abort =>
                           requeue Servers (Owner (P)).E (Index (P))
                             with abort;
                        when To_Object => requeue Object.E (Index (P));
                        when To_Object_Abort =>
                           requeue Object.E (Index (P)) with abort;
                     end case;
                  end E;
            else
               Log.Note ("else");
            end select;
         elsif Now.Kind in Nap | Linger then
            select
               when Now.Is_Open (1) =>
                  accept E (1) (N : Positive; P : in out Place) do
                     case Step (N, P) is
                        when Back => null;
                        when To_Task =>
                           requeue Servers (Owner (P)).E (Index (P));
                        when To_Task_Abort =>
                           requeue Servers (Owner (P)).E (Index (P))
                             with abort;
                        when To_Object => requeue Object.E (Index (P));
                        when To_Object_Abort =>
                           requeue Object.E (Index (P)) with abort;
                     end case;
                  end E;
            or
               when Now.Is_Open (2) =>
                  accept E (2) (N : Positive; P : in out Place) do
                     case Step (N, P) is
                        when Back => null;
                        when To_Task =>
                           requeue Servers (Owner (P)).E (Index (P));
                        when To_Task_Abort =>
                           requeue Servers (Owner (P)).E (Index (P))
                             with abort;
                        when To_Object => requeue Object.E (Index (P));
                        when To_Object_Abort =>
                           requeue Object.E (Index (P)) with abort;
                     end case;
                  end E;
            or
               when Now.Kind = Linger =>
                  accept Obey (Given : Order; Seen : out View) do
                     Seen := (Now, (E (1)'Count, E (2)'Count));
                     Next := (if Given.Kind = Look then Now else Given);
                  end Obey;
            or
               delay (if Now.Kind = Nap then Moment else Ages);
               Log.Note ("delay");
            end select;
         else
            select
               when Now.Is_Open (1) =>
                  accept E (1) (N : Positive; P : in out Place) do
                     case Step (N, P) is
                        when Back => null;
                        when To_Task =>
                           requeue Servers (Owner (P)).E (Index (P));
                        when To_Task_Abort =>
                           requeue Servers (Owner (P)).E (Index (P))
                             with abort;
                        when To_Object => requeue Object.E (Index (P));
                        when To_Object_Abort =>
                           requeue Object.E (Index (P)) with abort;
                     end case;
                  end E;
            or
               when Now.Is_Open (2) =>
                  accept E (2) (N : Positive; P : in out Place) do
                     case Step (N, P) is
                        when Back => null;
                        when To_Task =>
                           requeue Servers (Owner (P)).E (Index (P));
                        when To_Task_Abort =>
                           requeue Servers (Owner (P)).E (Index (P))
                             with abort;
                        when To_Object => requeue Object.E (Index (P));
                        when To_Object_Abort =>
                           requeue Object.E (Index (P)) with abort;
                     end case;
                  end E;
            or
               when Now /= (Wait, (False, False)) =>
                  accept Obey (Given : Order; Seen : out View) do
                     Seen := (Now, (E (1)'Count, E (2)'Count));
                     Next := (if Given.Kind = Look then Now else Given);
                  end Obey;
            or
               when Now.Kind = Offer => terminate;
            end select;
         end if;
      exception
         when Failure => Log.Note ("raised");
         when Program_Error => Log.Note ("all-closed");
         when Tasking_Error => Log.Note ("tasking-error");
      end;
   end loop;
end Server;
