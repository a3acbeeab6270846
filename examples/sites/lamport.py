"""Lamport's mutual exclusion, with the rules of src/protocol/site.rs.

Try: cargo run -- check --program python3 examples/sites/lamport.py
"""

import sys


# ANCHOR: rules
class Site:
    def __init__(self, me: int, n: int) -> None:
        self.me = me
        self.others = [j for j in range(1, n + 1) if j != me]
        self.clock = 0
        # A slot for each site: the kind and the stamp of a message.
        self.file = {j: ("LIBERE", 0) for j in range(1, n + 1)}

    def demande(self) -> None:
        self.clock += 1
        self.tell_everybody("REQUETE")

    def attente(self) -> None:
        pass

    def fin(self) -> None:
        self.tell_everybody("LIBERE")

    def tell_everybody(self, kind: str) -> None:
        self.file[self.me] = (kind, self.clock)
        for j in self.others:
            print(f"send {kind} {self.clock} to {j}")

    def recoit(self, kind: str, stamp: int, j: int) -> None:
        self.clock = max(self.clock, stamp) + 1
        self.handle(kind, stamp, j)

    def handle(self, kind: str, stamp: int, j: int) -> None:
        # A REQUETE keeps its slot until its LIBERE comes.
        if kind != "QUITTANCE" or self.file[j][0] != "REQUETE":
            self.file[j] = (kind, stamp)
        if kind == "REQUETE":
            print(f"send QUITTANCE {self.clock} to {j}")

    def granted(self) -> bool:
        kind, stamp = self.file[self.me]
        return kind == "REQUETE" and self.ahead(stamp)

    def ahead(self, stamp: int) -> bool:
        # Pairs compare by stamp, and on a tie by site.
        mine = (stamp, self.me)
        return all(mine < (self.file[j][1], j) for j in self.others)

    def state(self) -> str:
        slots = [f"{kind[0]}{stamp}" for kind, stamp in self.file.values()]
        return f"{self.clock} {' '.join(slots)}"
        # ANCHOR_END: rules


def serve(new_site: type[Site]) -> None:
    """Answers each line of standard input."""
    for line in sys.stdin:
        match line.split():
            case ["start", me, "of", n]:
                site = new_site(int(me), int(n))
            case ["demande"]:
                site.demande()
            case ["attente"]:
                site.attente()
            case ["fin"]:
                site.fin()
            case ["recoit", kind, stamp, "from", j]:
                site.recoit(kind, int(stamp), int(j))
        print(f"state {site.state()}")
        print("granted" if site.granted() else "not granted", flush=True)


if __name__ == "__main__":
    serve(Site)
