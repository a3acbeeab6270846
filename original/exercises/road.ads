--  The world outside the bridge. It plays a scene: the first
--  argument is a pause, and each of the others is a step.

package Road is
   --  ANCHOR: given
   type Way is (East, West);

   function Cars return Natural;
   function Heading (Car : Positive) return Way;

   --  Returns when the car has reached the bridge.
   procedure Approach (Car : Positive);
   --  The keeper's signal. It takes a moment.
   procedure Wave_On (Car : Positive);
   --  Returns when the car is at the other end.
   procedure Cross (Car : Positive);
   --  ANCHOR_END: given
end Road;
