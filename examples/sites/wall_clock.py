"""A mistake: stamps come from wall clocks, and site 1's runs ahead.

The argument says by how many ticks; it is 5 if left out.
"""

import sys

from lamport import Site, serve

AHEAD = int(sys.argv[1]) if sys.argv[1:] else 5


# ANCHOR: mistake
def skew(site: int) -> int:
    return AHEAD if site == 1 else 0


class WallClock(Site):
    def __init__(self, me: int, n: int) -> None:
        super().__init__(me, n)
        self.clock = skew(me)

    def recoit(self, kind: str, stamp: int, j: int) -> None:
        # What our own clock showed when the message left.
        departure = stamp - skew(j) + skew(self.me)
        self.clock = max(self.clock, departure) + 1
        self.handle(kind, stamp, j)
        # ANCHOR_END: mistake


serve(WallClock)
