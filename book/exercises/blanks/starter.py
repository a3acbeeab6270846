"""A site that speaks the protocol and has no algorithm yet.

Copy it, fill in `Site`, and try: cargo run -- check --program python3 mine.py
To debug, print to standard error: print(..., file=sys.stderr)
"""

import sys


# ANCHOR: site
def send(kind: str, stamp: int, to: int) -> None:
    """`kind` is REQUETE, QUITTANCE or LIBERE."""
    print(f"send {kind} {stamp} to {to}")


class Site:
    def __init__(self, me: int, n: int) -> None:
        self.me = me
        self.others = [j for j in range(1, n + 1) if j != me]
        self.asking = False

    def demande(self) -> None:
        """Our user asks to enter."""
        self.asking = True

    def attente(self) -> None:
        """Our user enters."""

    def fin(self) -> None:
        """Our user leaves."""
        self.asking = False

    def recoit(self, kind: str, stamp: int, sender: int) -> None:
        """A message arrives."""

    def granted(self) -> bool:
        """May our user enter, or stay inside?"""
        return self.asking
        # ANCHOR_END: site


# ANCHOR: loop
for line in sys.stdin:
    match line.split():
        case ["start", me, "of", n]:
            site = Site(int(me), int(n))
        case ["demande"]:
            site.demande()
        case ["attente"]:
            site.attente()
        case ["fin"]:
            site.fin()
        case ["recoit", kind, stamp, "from", sender]:
            site.recoit(kind, int(stamp), int(sender))
    # Every attribute, so that one you add is not forgotten.
    print("state", vars(site))
    print("granted" if site.granted() else "not granted", flush=True)
# ANCHOR_END: loop
