"""A mistake: the site compares with its clock, not with its request's stamp."""

from lamport import Site, serve


# ANCHOR: mistake
class LiveClock(Site):
    def ahead(self, stamp: int) -> bool:
        return super().ahead(self.clock)
        # ANCHOR_END: mistake


serve(LiveClock)
