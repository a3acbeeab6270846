--  Lamport's mutual exclusion among N sites, corrected and completed.
--  A number in brackets is the line of the listing that a line answers to.

with Options;
with Resources;

procedure Processus is                                        --  [1]
   N : constant Positive := Options.Sites;                    --  [20]

   --  ANCHOR: messages
   type MsgTypes is (REQUETE, QUITTANCE, LIBERE);             --  [2]

   type Message is record                                     --  [message]
      msgType              : MsgTypes;                        --  [kind]
      estampille, emetteur : Integer;                         --  [numbers]
   end record;
   --  ANCHOR_END: messages

   --  ANCHOR: slot
   type t_file is record                                      --  [23]
      msgType    : MsgTypes := LIBERE;                        --  [24]
      estampille : Integer  := 0;                             --  [25]
   end record;                                                --  [26]
   --  ANCHOR_END: slot

   task type TacheUsager (me : Positive);                     --  [3]

   --  ANCHOR: entries
   task type ExclusionMutuelle                                --  [4]
     (me : Positive)                                          --  [19]
   is
      entry demande;                                          --  [5]
      entry attente;                                          --  [6]
      entry fin;                                              --  [7]
      entry recoit                                            --  [8]
        (msgType              : MsgTypes;                     --  [8]
         estampille, emetteur : Integer);                     --  [8]
   end ExclusionMutuelle;                                     --  [9]
   --  ANCHOR_END: entries

   type Site is access ExclusionMutuelle;

   Sites    : array (1 .. N) of Site;
   Resource : Resources.Resource;

   --  Carries the messages, in each mode of the program.
   package Driver is
      type Slots is array (1 .. N) of t_file;
      procedure Run;
      procedure Post (Msg : Message; j : Positive);
      procedure Step_Done
        (Clock : Integer; file : Slots; Granted : Boolean);
   end Driver;

   package body Driver is separate;

   --  ANCHOR: sent
   procedure sent (Msg : Message; j : Positive) is            --  [sent]
   begin
      Driver.Post (Msg, j);  --  never blocks                 --  [post]
   end sent;
   --  ANCHOR_END: sent

   --  ANCHOR: user
   task body TacheUsager is                                   --  [10]
   begin                                                      --  [11]
      for Round in 1 .. Options.Rounds loop
         Sites (me).demande;                                  --  [12]
         Sites (me).attente;                                  --  [13]
         Resource.Enter;                                      --  [15]
         Resource.Leave;                                      --  [16]
         Sites (me).fin;                                      --  [14]
      end loop;
   end TacheUsager;                                           --  [17]
   --  ANCHOR_END: user

   --  ANCHOR: state
   task body ExclusionMutuelle is                             --  [18]
      Time_Logique : Integer := 0;                            --  [21]
      scAccorde    : Boolean := False;                        --  [22]
      file         : array (1 .. N) of t_file;                --  [27]
      --  ANCHOR_END: state

      --  ANCHOR: permission
      function Permission (me : Integer) return Boolean is    --  [28]
         accord : Boolean := True;                            --  [29]
      begin                                                   --  [30]
         for j in 1 .. N loop                                 --  [31]
            if j /= me then                                   --  [32]
               declare
                  Mine   : Integer renames
                    file (me).estampille;
                  Theirs : Integer renames
                    file (j).estampille;
               begin
                  accord := accord and                        --  [33]
                    (Mine < Theirs                            --  [33]
                     or (Mine = Theirs and me < j));          --  [33]
               end;
            end if;                                           --  [34]
         end loop;                                            --  [35]
         return accord;                                       --  [36]
      end Permission;                                         --  [37]
      --  ANCHOR_END: permission
   begin                                                      --  [38]
      --  ANCHOR: select
      loop                                                    --  [39]
         select                                               --  [40]
            --  ANCHOR: demande
            when file (me).msgType /= REQUETE =>              --  [guard]
               accept demande;                                --  [41]
               --  FOLD: the statements of demande
               --  ANCHOR: tick
               Time_Logique := Time_Logique + 1;              --  [42]
               --  ANCHOR_END: tick
               file (me) := (REQUETE, Time_Logique);          --  [43]
               --  ANCHOR: helpers
               for j in 1 .. N loop                           --  [44]
                  if j /= me then                             --  [45a]
                     sent ((REQUETE, Time_Logique, me), j);   --  [45]
                  end if;                                     --  [46]
               end loop;                                      --  [47]
               --  ANCHOR_END: helpers
               scAccorde := Permission (me);                  --  [48]
               --  FOLD_END
               --  ANCHOR_END: demande
         or                                                   --  [49]
            --  ANCHOR: attente
            when scAccorde =>                                 --  [50a]
               accept attente;                                --  [50]
               --  ANCHOR_END: attente
         or                                                   --  [51]
            --  ANCHOR: fin
            when scAccorde =>                                 --  [52a]
               accept fin;                                    --  [52]
               --  FOLD: the statements of fin
               file (me) := (LIBERE, Time_Logique);           --  [53]
               for j in 1 .. N loop                           --  [54]
                  if j /= me then                             --  [55a]
                     sent ((LIBERE, Time_Logique, me), j);    --  [55]
                  end if;                                     --  [56]
               end loop;                                      --  [57]
               scAccorde := False;                            --  [58]
               --  FOLD_END
               --  ANCHOR_END: fin
         or                                                   --  [59]
            --  ANCHOR: recoit
            accept recoit                                     --  [60, 60a]
              (msgType              : MsgTypes;               --  [60, 60b]
               estampille, emetteur : Integer)                --  [60, 60b]
            do                                                --  [60, 60c]
               --  FOLD: the body of recoit
               Time_Logique :=                                --  [61]
                 Integer'Max (Time_Logique, estampille) + 1;  --  [61]
               case msgType is                                --  [62]
                  when REQUETE =>                             --  [63a]
                     file (emetteur) :=                       --  [63]
                       (REQUETE, estampille);                 --  [63]
                     sent ((QUITTANCE, Time_Logique, me),     --  [64]
                           emetteur);                         --  [64]
                  when LIBERE =>                              --  [65]
                     file (emetteur) :=                       --  [65]
                       (LIBERE, estampille);                  --  [65]
                  --  ANCHOR: quittance
                  when QUITTANCE =>                           --  [66a]
                     if file (emetteur).msgType /= REQUETE    --  [66]
                     then                                     --  [66]
                        file (emetteur) :=                    --  [67]
                          (QUITTANCE, estampille);            --  [67]
                     end if;                                  --  [68]
                     --  ANCHOR_END: quittance
               end case;                                      --  [69]
               scAccorde := file (me).msgType = REQUETE       --  [70]
                 and then Permission (me);                    --  [70]
               --  FOLD_END
            end recoit;                                       --  [71]
            --  ANCHOR_END: recoit
         --  ANCHOR: close
         or
            terminate;                                        --  [ending]
         end select;                                          --  [72]
         --  ANCHOR_END: close
         Driver.Step_Done                                     --  FOLD
           (Time_Logique, Driver.Slots (file), scAccorde);    --  FOLD_END
      end loop;                                               --  [73]
      --  ANCHOR_END: select
   end ExclusionMutuelle;                                     --  [74]

--  ANCHOR: start
begin
   for me in Sites'Range loop                                 --  [each]
      Sites (me) := new ExclusionMutuelle (me);               --  [new]
   end loop;
   Driver.Run;
end Processus;                                                --  [75]
--  ANCHOR_END: start
