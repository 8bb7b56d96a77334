"""A small SVG canvas, and the colours that all figures share."""

from collections.abc import Iterable
from html import escape

INK = "#1f2933"
FAINT = "#6b7580"
RULE = "#c3c9d0"
# Blue against orange, and green against purple, stay apart under colour blindness.
COLOURS = {
    "positive": "#2166ac",
    "negative": "#d95f02",
    "draw": "#e1e4e8",
    "first": "#1b8a6b",
    "second": "#7b3294",
}
NAMES = {
    "positive": "Positive wins",
    "negative": "Negative wins",
    "draw": "draw",
    "first": "first player wins",
    "second": "second player wins",
}
SANS = "DejaVu Sans, Verdana, sans-serif"
MONO = "DejaVu Sans Mono, Menlo, Consolas, monospace"


def ink_on(winner: str) -> str:
    """The colour of text on a cell of this winner."""
    return INK if winner == "draw" else "white"


class Figure:
    """A white page with a title. Text is placed by its middle, not its baseline."""

    def __init__(self, width: int, height: int, title: str) -> None:
        size = f'width="{width}" height="{height}" viewBox="0 0 {width} {height}"'
        font = f'font-family="{SANS}" font-size="12"'
        self.parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font} role="img">',
            f"<title>{escape(title)}</title>",
        ]
        self.box(0, 0, width, height, "white")
        self.text(
            20, 24, title, anchor="start", style='font-size="15" font-weight="bold"'
        )

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        """A filled rectangle."""
        place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
        self.parts.append(f'<rect {place} fill="{fill}"/>')

    def line(
        self, points: Iterable[tuple[float, float]], colour: str, width: float = 1
    ) -> None:
        """A line through the points."""
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        stroke = f'fill="none" stroke="{colour}" stroke-width="{width}"'
        self.parts.append(f'<polyline points="{path}" {stroke}/>')

    def dot(
        self, x: float, y: float, radius: float, fill: str, edge: str = "white"
    ) -> None:
        """A filled circle."""
        place = f'cx="{x:.1f}" cy="{y:.1f}" r="{radius}"'
        self.parts.append(f'<circle {place} fill="{fill}" stroke="{edge}"/>')

    def text(
        self,
        x: float,
        y: float,
        words: str,
        *,
        anchor: str = "middle",
        colour: str = INK,
        style: str = "",
    ) -> None:
        """One line of text."""
        place = f'x="{x:.1f}" y="{y + 4:.1f}" text-anchor="{anchor}" fill="{colour}"'
        self.parts.append(f"<text {place}{style and ' '}{style}>{escape(words)}</text>")

    def code(
        self,
        x: float,
        y: float,
        words: str,
        *,
        anchor: str = "middle",
        colour: str = INK,
    ) -> None:
        """One line of symbols."""
        self.text(
            x, y, words, anchor=anchor, colour=colour, style=f'font-family="{MONO}"'
        )

    def heading(self, x: float, y: float, words: str, anchor: str = "middle") -> None:
        """The name of a panel."""
        self.text(x, y, words, anchor=anchor, style='font-weight="bold"')

    def legend(self, y: float, entries: Iterable[tuple[str, str]]) -> None:
        """A row of colours with their meanings."""
        x = 20.0
        for colour, meaning in entries:
            self.box(x, y - 7, 14, 14, colour)
            self.text(x + 20, y, meaning, anchor="start")
            x += 44 + 6.6 * len(meaning)

    def winners(self, y: float, shown: Iterable[str]) -> None:
        """The legend for the winners that a figure shows."""
        present = set(shown)
        self.legend(
            y, [(COLOURS[name], NAMES[name]) for name in COLOURS if name in present]
        )

    def finish(self) -> str:
        """The whole document."""
        return "\n".join([*self.parts, "</svg>\n"])
