"""The records that `find` gives for the post's rules, with Positive starting."""

from dataclasses import dataclass
from typing import Any

from data import RESULTS, Program

SAMPLE = 1_000_000
SAMPLED_HEIGHT = 3
Found = dict[str, Any]


@dataclass
class Records:
    """Those of one height. The first two are objects of `find`, and the last is one of `query`."""

    zugzwangs: Found
    only_moves: Found
    emptiest_zugzwang: int | None
    longest: int
    puzzle: Found


@dataclass
class Miner:
    """Asks about all the boards of one height."""

    program: Program
    height: int

    def ask(self, *arguments: str) -> Found:
        """The one object that a command prints."""
        database = RESULTS / f"height{self.height}.agdb"
        return self.program.objects(*arguments, "--db", database)[0]

    def find(self, *flags: str) -> Found:
        """The same for `find`."""
        return self.ask("find", f"--height={self.height}", *flags)

    def count(self, kind: str) -> Found:
        """How many positions are of this kind."""
        how = f"--sample={SAMPLE}" if self.height >= SAMPLED_HEIGHT else "--exhaustive"
        return self.find(f"--kind={kind}", "--count", how)

    def layers(self) -> range:
        """The numbers of empty cells, the most first."""
        return range(2 ** (self.height + 1) - 1, 0, -1)

    def emptiest(self, kind: str) -> int | None:
        """The most empty cells that a position of this kind has."""
        for empty in self.layers():
            flags = (f"--kind={kind}", f"--empty={empty}", "--exhaustive", "--count")
            if self.find(*flags)["count"]:
                return empty
        return None

    def longest(self, *flags: str) -> list[Found]:
        """All the positions with the longest distance."""
        best: list[Found] = []
        for empty in self.layers():
            # No distance exceeds the empty cells, so fuller boards cannot reach the record.
            if best and best[0]["distance"] > empty:
                break
            layer = (f"--empty={empty}", "--longest", "--exhaustive", "--limit=100000")
            best += self.find(*flags, *layer)["positions"]
            most = max((position["distance"] for position in best), default=0)
            best = [position for position in best if position["distance"] == most]
        return best

    def records(self) -> Records:
        """All of them. The puzzle is the first of the longest that has the most legal moves."""
        puzzles = self.longest("--kind=only-move")
        # A leaf takes more symbols than an inner cell, and the leaves come last.
        best = max(puzzles, key=lambda p: p["compact"][2**self.height - 1 :].count("."))
        return Records(
            zugzwangs=self.count("zugzwang"),
            only_moves=self.count("only-move"),
            emptiest_zugzwang=self.emptiest("zugzwang"),
            longest=self.longest()[0]["distance"],
            puzzle=self.ask("query", best["position"], "--moves", "--distance"),
        )
