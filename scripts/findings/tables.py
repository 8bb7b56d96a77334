"""The tables of docs/findings.md, and the sentences that hold numbers."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from data import HEIGHTS, ROLES, Atlas, Census, Variant, distinct, share, total

TOP = HEIGHTS[-1]
SIDES = ("positive", "negative")
OTHER = {"positive": "negative", "negative": "positive"}
Games = dict[str, list[dict[str, Any]]]


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [f"| {' | '.join(map(str, row))} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])


def _winner(winner: str) -> str:
    return winner.title() if winner in SIDES else winner


def _result(variant: Variant, height: int = TOP) -> list[str]:
    return [_winner(winner) for winner in variant.result(height)]


def _name(variant: Variant) -> str:
    words = " ".join(flag.replace("=", " ") for flag in variant.flags())
    return f"`{words}`" if words else "the post's rules"


def _percents(counts: Counter[str], *results: str) -> list[str]:
    return [f"{share(counts, result):.1%}" for result in results]


def outcomes(atlas: Atlas) -> str:
    """How many rule sets have each combination of results."""
    variants = distinct(atlas)
    counts = [
        Counter(tuple(_result(variant, height)) for variant in variants)
        for height in HEIGHTS
    ]
    kinds = sum(counts, Counter()).most_common()
    rows = [(*kind, *(count[kind] for count in counts)) for kind, _ in kinds]
    table = _table([*ROLES, *(f"height {height}" for height in HEIGHTS)], rows)
    return f"The atlas has {len(variants)} rule sets. This many have each result:\n\n{table}"


def changing(atlas: Atlas) -> str:
    """The rule sets whose result depends on the height."""
    variants = [
        v for v in distinct(atlas) if len({v.result(height) for height in HEIGHTS}) > 1
    ]
    rows = [
        (_name(v), *(", ".join(_result(v, height)) for height in HEIGHTS))
        for v in variants
    ]
    table = _table(["rules", *(f"height {height}" for height in HEIGHTS)], rows)
    return f"The result depends on the height under {len(variants)} of them:\n\n{table}"


def switches(variants: list[Variant], *names: str) -> str:
    """The results of one plan on the post's board."""
    header = [*(f"`--{name.replace('_', '-')}`" for name in names), *ROLES]
    return _table(
        header, [(*(v.rules[name] for name in names), *_result(v)) for v in variants]
    )


def census(by_height: dict[int, Census]) -> str:
    """Who wins how many boards."""
    rows = []
    for height, movers in by_height.items():
        cells = [
            " / ".join(_percents(total(layers), "won", "drawn", "lost"))
            for layers in movers.values()
        ]
        rows.append((height, f"{total(movers['positive']).total():,}", *cells))
    return _table(
        ["height", "boards", "Positive to move", "Negative to move", "unclaimed"], rows
    )


def _openings(games: Games, roles: str) -> tuple[int, int, int]:
    """How many first moves win, draw and lose."""
    winners = Counter(move["winner"] for move in games[roles])
    own = {"positive-first": "positive", "negative-first": "negative", "open": "first"}[
        roles
    ]
    return (
        winners[own],
        winners["draw"],
        winners.total() - winners[own] - winners["draw"],
    )


def openings(games: Games) -> str:
    """The first moves by what they give the first player."""
    rows = [(roles, *_openings(games, roles)) for roles in ROLES]
    return _table(["roles", "openings that win", "that draw", "that lose"], rows)


def sides(atlas: Atlas, boards: Census, games: Games) -> str:
    """Positive against Negative, by several measures."""
    variants = distinct(atlas)

    def won_rules(side: str, starter: str) -> int:
        return sum(
            variant.winners[TOP, f"{starter}-first"] == side for variant in variants
        )

    def won_boards(counts: Counter[str], result: str) -> str:
        return f"{counts[result]:,} ({share(counts, result):.1%})"

    measures: dict[str, Callable[[str], object]] = {
        "full boards won": lambda side: won_boards(boards[side][0], "won"),
        "all boards won, with the move": lambda side: won_boards(
            total(boards[side]), "won"
        ),
        "all boards won, without it": lambda side: won_boards(
            total(boards[OTHER[side]]), "lost"
        ),
        "own openings that win": lambda side: _openings(games, f"{side}-first")[0],
        "own openings that lose": lambda side: _openings(games, f"{side}-first")[2],
        "rule sets of the atlas won, starting": lambda side: won_rules(side, side),
        "rule sets won, not starting": lambda side: won_rules(side, OTHER[side]),
    }
    rows = [(name, *map(measure, SIDES)) for name, measure in measures.items()]
    return _table([f"at height {TOP}", "Positive", "Negative"], rows)


def root_bans(atlas: Atlas) -> str:
    """What Negative, starting, is left with under each ban at the root."""
    start = (TOP, "negative-first")
    groups: dict[tuple[str, str], list[str]] = {}
    for variant in atlas["root-bans"]:
        if "-" not in variant.rules["root_ops"]:
            winner = variant.winners[start]
            opening = "none" if winner == "positive" else f"`{variant.openings[start]}`"
            groups.setdefault((_winner(winner), opening), []).append(
                variant.rules["root_ops"]
            )
    rows = [
        (" ".join(f"`{ops}`" for ops in sets), *key) for key, sets in groups.items()
    ]
    return _table(
        ["operators left at the root", "negative-first", "first safe opening"], rows
    )


def fairest(atlas: Atlas, small_census: Callable[[Variant], Census]) -> str:
    """The rule sets under which the first player does equally well with either sign."""
    even = {("draw", "draw"), ("positive", "negative"), ("negative", "positive")}
    rows = []
    for variant in distinct(atlas):
        if variant.result(TOP)[:2] in even or not variant.changes():
            movers = small_census(variant)
            positive, negative = (total(movers[side]) for side in SIDES)
            boards = positive + Counter(
                won=negative["lost"], drawn=negative["drawn"], lost=negative["won"]
            )
            lead = share(boards, "won") - share(boards, "lost")
            shares = _percents(boards, "won", "drawn", "lost")
            row = (_name(variant), *_result(variant), *shares, f"{100 * lead:+.1f}")
            rows.append((not variant.changes(), abs(lead), row))
    header = ["rules", *ROLES, "Positive", "draw", "Negative", "lead"]
    return _table(header, [row for *_, row in sorted(rows)])
