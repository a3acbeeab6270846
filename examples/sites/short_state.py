"""A mistake: the rules are right, but the `state` line leaves the clock out."""

from lamport import Site, serve


# ANCHOR: mistake
class ShortState(Site):
    def state(self) -> str:
        _clock, slots = super().state().split(maxsplit=1)
        return slots
        # ANCHOR_END: mistake


serve(ShortState)
