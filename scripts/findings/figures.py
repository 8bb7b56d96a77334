"""The figures of docs/findings.md."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from data import HEIGHTS, ROLES, Atlas, Census, Variant, share
from svg import COLOURS, FAINT, INK, MONO, RULE, Figure, ink_on

WIDTH = 900
LETTERS = {"positive": "P", "negative": "N", "draw": "", "first": "F", "second": "S"}
# The title of each mover's panel, and the winners whose colours stand for won and lost.
MOVERS = {
    "positive": ("Positive to move", "positive", "negative"),
    "negative": ("Negative to move", "negative", "positive"),
    "unclaimed": ("Signs unclaimed", "first", "second"),
}


def _grid(
    figure: Figure, left: float, title: str, rows: Sequence[tuple[str, Variant]]
) -> None:
    """A row for each variant, with a cell for each of roles and height."""
    top, step, group = 124, 19, 68
    left += 62
    figure.heading(left + 1.5 * group - 6, top - 42, title)
    for index, roles in enumerate(ROLES):
        x = left + index * group
        name = {"positive-first": "P first", "negative-first": "N first"}.get(
            roles, roles
        )
        figure.text(x + 1.5 * step, top - 24, name)
        for column, height in enumerate(HEIGHTS):
            middle = x + (column + 0.5) * step
            figure.text(middle, top - 9, str(height), colour=FAINT)
            for row, (_, variant) in enumerate(rows):
                winner, y = variant.winners[height, roles], top + row * step
                figure.box(x + column * step, y, step - 1, step - 1, COLOURS[winner])
                if LETTERS[winner]:
                    figure.code(
                        middle - 0.5, y + 9, LETTERS[winner], colour=ink_on(winner)
                    )
    for row, (label, _) in enumerate(rows):
        figure.code(left - 8, top + row * step + 9, label, anchor="end")


def atlas(variants: Atlas) -> str:
    """Who wins under each set of operators, and each ban at the root."""
    figure = Figure(WIDTH, 730, "Who wins, by operators, roles and height (1 to 3)")
    shown = variants["operators"] + variants["root-bans"]
    figure.winners(
        52, (winner for variant in shown for winner in variant.winners.values())
    )
    for left, digits in ((16, "0-9"), (310, "1-9")):
        rows = [
            (v.rules["ops"], v)
            for v in variants["operators"]
            if v.rules["digits"] == digits
        ]
        _grid(figure, left, f"Operators, digits {digits}", rows)
    rows = [(v.rules["root_ops"], v) for v in variants["root-bans"]]
    _grid(figure, 604, "Operators at the root", rows)
    return figure.finish()


@dataclass
class Axes:
    """A plot area whose vertical axis runs from 0 to 100%."""

    figure: Figure
    left: float
    top: float
    width: float
    height: float

    def y(self, fraction: float) -> float:
        """Where a share stands."""
        return self.top + self.height * (1 - fraction)

    def scale(self, *, labelled: bool = True) -> None:
        """Draws the levels."""
        for percent in range(0, 101, 25):
            y = self.y(percent / 100)
            self.figure.line([(self.left - 4, y), (self.left + self.width, y)], RULE)
            if labelled:
                self.figure.text(
                    self.left - 8, y, f"{percent}%", anchor="end", colour=FAINT
                )

    def depths(self, cells: int, every: int) -> Iterator[tuple[int, float]]:
        """Labels the depths, and gives the empty cells and the middle of each."""
        bottom = self.top + self.height
        self.figure.text(
            self.left + self.width / 2, bottom + 32, "filled cells", colour=FAINT
        )
        for filled in range(cells + 1):
            x = self.left + (filled + 0.5) * self.width / (cells + 1)
            if filled % every == 0:
                self.figure.text(x, bottom + 13, str(filled), colour=FAINT)
            yield cells - filled, x


def depth(census: Census) -> str:
    """The share of won, drawn and lost boards at each depth."""
    figure = Figure(WIDTH, 400, "All boards of height 3, by who wins with best play")
    names = ("Positive", "Negative", "draw", "the mover", "the other player")
    figure.legend(52, zip(COLOURS.values(), names, strict=True))
    for index, (mover, (title, won, lost)) in enumerate(MOVERS.items()):
        axes = Axes(figure, 62 + index * 280, 104, 256, 244)
        axes.scale(labelled=index == 0)
        figure.heading(axes.left + axes.width / 2, 88, title)
        for empty, x in axes.depths(max(census[mover]), every=3):
            level = 0.0
            for result, winner in (("won", won), ("drawn", "draw"), ("lost", lost)):
                part = share(census[mover][empty], result)
                level += part
                figure.box(
                    x - 7, axes.y(level), 14, axes.height * part, COLOURS[winner]
                )
    return figure.finish()


def sides(census: Census) -> str:
    """How many boards each side wins, with the move and without."""
    figure = Figure(
        WIDTH, 380, "The share of the boards of height 3 that each side wins"
    )
    figure.legend(
        52, [(COLOURS[side], side.title()) for side in ("positive", "negative")]
    )
    panels = (
        ("With the move", "won", {"positive": "positive", "negative": "negative"}),
        ("Without the move", "lost", {"positive": "negative", "negative": "positive"}),
    )
    for index, (title, result, movers) in enumerate(panels):
        axes = Axes(figure, 62 + index * 424, 104, 392, 224)
        axes.scale(labelled=index == 0)
        figure.heading(axes.left + axes.width / 2, 88, title)
        depths = list(axes.depths(max(census["positive"]), every=1))
        for side, mover in movers.items():
            points = [
                (x, axes.y(share(census[mover][empty], result))) for empty, x in depths
            ]
            figure.line(points, COLOURS[side], 2)
            for x, y in points:
                figure.dot(x, y, 3.5, COLOURS[side])
    return figure.finish()


def _tree(figure: Figure, top: float, moves: list[dict[str, Any]]) -> None:
    """The board, with the symbols of each cell in the colour of their winner."""
    step = 19

    def place(cell: int) -> tuple[float, float]:
        level = (cell + 1).bit_length() - 1
        return 20 + (WIDTH - 40) * (cell + 1.5 - 2**level) / 2**level, top + 40 * level

    cells = sorted({move["cell"] for move in moves if "cell" in move})
    for cell in cells[1:]:
        (x, y), (above_x, above_y) = place(cell), place((cell - 1) // 2)
        figure.line([(x, y), (above_x, above_y + step - 1)], FAINT)
    for cell in cells:
        middle, y = place(cell)
        symbols = {
            move["symbol"]: move["winner"] for move in moves if move.get("cell") == cell
        }
        for index, symbol in enumerate(sorted(symbols, key="0123456789+-*/^".index)):
            x, row = middle + (index % 5 - 2.5) * step, y + index // 5 * step
            figure.box(x, row, step - 1, step - 1, COLOURS[symbols[symbol]])
            figure.code(x + 9, row + 9, symbol, colour=ink_on(symbols[symbol]))
    claims = sorted(
        (move["claim"], move["winner"]) for move in moves if "claim" in move
    )
    for index, (sign, winner) in enumerate(claims):
        x = WIDTH - 132 - index * 112
        figure.box(x, top, 108, step - 1, COLOURS[winner])
        figure.text(x + 54, top + 9, f"claim {sign}", colour=ink_on(winner))


def openings(games: dict[str, list[dict[str, Any]]]) -> str:
    """The value of every first move."""
    figure = Figure(WIDTH, 660, "Who wins after each first move on the 15-cell board")
    figure.winners(52, (move["winner"] for moves in games.values() for move in moves))
    for index, roles in enumerate(ROLES):
        top = 88 + index * 196
        figure.heading(20, top + 9, roles, anchor="start")
        _tree(figure, top, games[roles])
    return figure.finish()


def _board(figure: Figure, left: float, width: float, compact: str) -> None:
    """A position as a tree, with the number of each empty cell."""

    def place(cell: int) -> tuple[float, float]:
        level = (cell + 1).bit_length() - 1
        return left + width * (cell + 1.5 - 2**level) / 2**level, 128 + 58 * level

    for cell in range(1, len(compact)):
        figure.line([place(cell), place((cell - 1) // 2)], RULE, 2)
    for cell, symbol in enumerate(compact):
        x, y = place(cell)
        if symbol == ".":
            figure.dot(x, y, 19, "white", FAINT)
            figure.text(x, y, f"#{cell}", colour=FAINT)
        else:
            figure.dot(x, y, 19, INK, INK)
            style = f'font-family="{MONO}" font-size="24" font-weight="bold"'
            glyph = symbol.replace("-", "\N{MINUS SIGN}")
            figure.text(x, y + 4, glyph, colour="white", style=style)


def puzzles(positions: Sequence[dict[str, Any]]) -> str:
    """The longest wins that depend on one move."""
    figure = Figure(WIDTH, 344, "Find the only move that wins")
    left, leaves = 20.0, sum(2 ** puzzle["height"] for puzzle in positions)
    for puzzle in positions:
        width = (WIDTH - 40) * 2 ** puzzle["height"] / leaves
        middle = left + width / 2
        figure.heading(middle, 62, f"{puzzle['to_move'].title()} to move")
        choices, distance = len(puzzle["moves"]), puzzle["distance"]
        figure.text(middle, 82, f"one of {choices} moves; distance {distance}")
        _board(figure, left + 16, width - 32, puzzle["compact"])
        left += width
    return figure.finish()
