"""The tables of docs/findings.md, and the sentences that hold numbers."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from data import (
    DEFAULT_RULES,
    HEIGHTS,
    ROLES,
    Atlas,
    Census,
    Variant,
    distinct,
    share,
    total,
)
from records import Found, Records

TOP = HEIGHTS[-1]
SIDES = ("positive", "negative")
OTHER = {"positive": "negative", "negative": "positive"}
SYMBOLS = "+-*/^0123456789"
Games = dict[str, list[dict[str, Any]]]


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A table in Markdown."""
    lines = [f"| {' | '.join(map(str, row))} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])


def winner_name(winner: str) -> str:
    """A side has a capital, and a seat or a draw has none."""
    return winner.title() if winner in SIDES else winner


def _result(variant: Variant, height: int = TOP) -> list[str]:
    return [winner_name(winner) for winner in variant.result(height)]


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
    counts.append(
        Counter(
            tuple(map(winner_name, variant.taller_result())) for variant in variants
        )
    )
    kinds = sum(counts, Counter()).most_common()
    rows = [(*kind, *(count[kind] for count in counts)) for kind, _ in kinds]
    heights = [*(f"height {height}" for height in HEIGHTS), "every greater height"]
    table = markdown([*ROLES, *heights], rows)
    return f"The atlas has {len(variants)} rule sets. This many have each result:\n\n{table}"


def settled(atlas: Atlas) -> str:
    """How many games are settled at every height, and which are not."""
    variants = distinct(atlas)
    count = sum(len(variant.theorems) for variant in variants)
    rows = [
        (_name(v), ", ".join(roles for roles in ROLES if roles not in v.theorems))
        for v in variants
        if len(v.theorems) < len(ROLES)
    ]
    return (
        f"Of its {len(variants) * len(ROLES)} games, {count} are settled at every height."
        f" These are not:\n\n{markdown(['rules', 'roles'], rows)}"
    )


def every_height(atlas: Atlas) -> str:
    """A page with every game of the atlas, and the certificate for its taller boards."""
    rows = []
    for variant in distinct(atlas):
        for roles in ROLES:
            proven = "unknown"
            if theorem := variant.theorems.get(roles):
                words = f"{winner_name(theorem.winner)}, from height {theorem.lowest}"
                proven = f"[{words}](../certificates/atlas/{theorem.file})"
            searched = (
                winner_name(variant.winners[height, roles]) for height in HEIGHTS
            )
            rows.append((_name(variant), roles, *searched, proven))
    heights = [*(f"height {height}" for height in HEIGHTS), "every height"]
    return (
        "The winner of each game: by exhaustive search, and by a certificate for every height.\n\n"
        f"{markdown(['rules', 'roles', *heights], rows)}\n"
    )


def every_height_csv(atlas: Atlas) -> str:
    """The same for a spreadsheet, with sets in braces as batches write them."""
    heights = [f"height_{height}" for height in HEIGHTS]
    rows = [
        [
            "roles",
            *DEFAULT_RULES,
            *heights,
            "every_height",
            "from_height",
            "certificate",
        ]
    ]
    for variant in distinct(atlas):
        rules = [
            f"{{{value}}}" if name in ("digits", "ops", "root_ops") else value
            for name, value in variant.rules.items()
        ]
        for roles in ROLES:
            proven = ["unknown", "", ""]
            if theorem := variant.theorems.get(roles):
                proven = [theorem.winner, str(theorem.lowest), theorem.file]
            searched = [variant.winners[height, roles] for height in HEIGHTS]
            rows.append([roles, *rules, *searched, *proven])
    return "".join(",".join(row) + "\n" for row in rows)


def changing(atlas: Atlas) -> str:
    """The rule sets whose result depends on the height."""
    variants = [
        v for v in distinct(atlas) if len({v.result(height) for height in HEIGHTS}) > 1
    ]
    rows = [
        (_name(v), *(", ".join(_result(v, height)) for height in HEIGHTS))
        for v in variants
    ]
    table = markdown(["rules", *(f"height {height}" for height in HEIGHTS)], rows)
    return (
        f"Under {len(variants)} rule sets the result depends on the height:\n\n{table}"
    )


def switches(variants: list[Variant], *names: str) -> str:
    """The results of one plan on the post's board."""
    header = [*(f"`--{name.replace('_', '-')}`" for name in names), *ROLES]
    return markdown(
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
    return markdown(
        ["height", "boards", "Positive to move", "Negative to move", "unclaimed"], rows
    )


def _for_first_player(move: dict[str, Any], roles: str) -> str:
    own = "first" if roles == "open" else roles.removesuffix("-first")
    return {own: "win", "draw": "draw", "unknown": "unknown"}.get(
        move["winner"], "lose"
    )


def _openings(games: Games, roles: str) -> tuple[int, int, int]:
    """How many first moves win, draw and lose."""
    results = Counter(_for_first_player(move, roles) for move in games[roles])
    return results["win"], results["draw"], results["lose"]


def openings(games: Games) -> str:
    """The first moves by what they give the first player."""
    rows = [(roles, *_openings(games, roles)) for roles in ROLES]
    return markdown(["roles", "openings that win", "that draw", "that lose"], rows)


def _by_result(moves: list[dict[str, Any]], roles: str) -> str:
    """The symbols of one cell that do not lose."""
    parts = []
    for result in ("win", "draw", "unknown"):
        symbols = [m["symbol"] for m in moves if _for_first_player(m, roles) == result]
        if symbols:
            parts.append(f"{result} `{''.join(sorted(symbols, key=SYMBOLS.index))}`")
    return ", ".join(parts)


def tall_openings(games: Games) -> str:
    """The first moves of height 4: how many give what, and which."""
    counts = []
    for roles in ROLES:
        known = _openings(games, roles)
        counts.append((roles, *known, len(games[roles]) - sum(known)))
    alike: dict[tuple[str, ...], list[str]] = {}
    for cell in sorted({move["cell"] for move in games[ROLES[0]]}):
        row = tuple(
            _by_result([m for m in games[roles] if m.get("cell") == cell], roles)
            for roles in ROLES
        )
        alike.setdefault(row, []).append(str(cell))
    return "\n\n".join(
        [
            "At height 4, as far as [the shipped ledger](ledgers.md#using-one) and the theorems say:",
            markdown(
                ["roles", "openings that win", "that draw", "that lose", "unknown"],
                counts,
            ),
            "By cell, for the first player. A symbol that is not listed loses.",
            markdown(
                ["cells", *ROLES],
                [(", ".join(cells), *row) for row, cells in alike.items()],
            ),
        ]
    )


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
    return markdown([f"at height {TOP}", "Positive", "Negative"], rows)


def _count(found: Found) -> str:
    """An exact count, or an estimated share with its interval."""
    boards = found["boards"]
    if "count" in found:
        return f"{found['count']:,} ({found['count'] / boards:.2%})"
    low, high = (end / boards for end in found["interval"])
    return f"about {found['estimate'] / boards:.2%} ({low:.2%} to {high:.2%})"


def records(by_height: dict[int, Records]) -> str:
    """The counts and the extremes that `find` gives."""
    measures: dict[str, Callable[[Records], object]] = {
        "zugzwangs": lambda r: _count(r.zugzwangs),
        "positions with an only move": lambda r: _count(r.only_moves),
        "most empty cells in a zugzwang": lambda r: r.emptiest_zugzwang or "none",
        "longest distance": lambda r: r.longest,
        "longest with only one winning move": lambda r: r.puzzle["distance"],
    }
    rows = [(name, *map(of, by_height.values())) for name, of in measures.items()]
    return markdown(["", *(f"height {height}" for height in by_height)], rows)


def solutions(puzzles: Sequence[Found]) -> str:
    """The one winning move of each puzzle, and the line that follows."""
    rows = []
    for puzzle in puzzles:
        line = [f"{move['symbol']}@{move['cell']}" for move in puzzle["best_play"]]
        rows.append(
            (f"`{puzzle['position']}`", f"`{line[0]}`", f"`{' '.join(line[1:])}`")
        )
    return markdown(
        ["puzzle", "the winning move, as symbol@cell", "best play after it"], rows
    )


def root_bans(atlas: Atlas) -> str:
    """What Negative, starting, is left with under each ban at the root."""
    start = (TOP, "negative-first")
    groups: dict[tuple[str, str], list[str]] = {}
    for variant in atlas["root-bans"]:
        if "-" not in variant.rules["root_ops"]:
            winner = variant.winners[start]
            opening = "none" if winner == "positive" else f"`{variant.openings[start]}`"
            groups.setdefault((winner_name(winner), opening), []).append(
                variant.rules["root_ops"]
            )
    rows = [
        (" ".join(f"`{ops}`" for ops in sets), *key) for key, sets in groups.items()
    ]
    return markdown(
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
    return markdown(header, [row for *_, row in sorted(rows)])
