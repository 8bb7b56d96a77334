"""The table of changes that might end copying, from results/atlas/designs.csv."""

import csv
from collections import defaultdict
from pathlib import Path

from data import DEFAULT_RULES
from tables import markdown, winner_name

USUAL = DEFAULT_RULES | {"target": "0", "supply": "none"}
STARTS = ("positive-first", "negative-first")
COPYING = {"found": "yes", "impossible": "no"}
Row = dict[str, str]


def _name(row: Row) -> str:
    values = {name: row[name].strip("{}") for name in USUAL}
    flags = " ".join(
        f"--{name.replace('_', '-')} {value}"
        for name, value in values.items()
        if value != USUAL[name]
    )
    return f"`{flags}`" if flags else "the post's rules"


def _cells(moves: Row, copying: Row) -> list[object]:
    if copying["copying"] == "lost":
        return [winner_name(moves["winner"]), 0, ""]
    good = len(moves["best_moves"].split("; "))
    return [winner_name(moves["winner"]), good, COPYING[copying["copying"]]]


def designs(folder: Path) -> str:
    """For each rule set and starting side: the winner, the best openings, and copying."""
    jobs: dict[str, dict[tuple[str, str], Row]] = defaultdict(dict)
    with (folder / "designs.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            jobs[_name(row)][row["roles"], row["kind"]] = row
    header = ["rules"]
    for roles in STARTS:
        header += [roles, "good openings", "by copying"]
    rows = []
    for name, found in jobs.items():
        cells: list[object] = [name]
        for roles in STARTS:
            cells += _cells(found[roles, "moves"], found[roles, "copying"])
        rows.append(cells)
    return markdown(header, rows)
