"""The numbers behind the findings, each from a run of the program."""

import csv
import json
import shutil
import subprocess
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
RESULTS = ROOT / "results"
PLANS = ("operators", "root-bans", "powers", "awards")
# The exit status when some answer is unknown.
UNKNOWN = 3
HEIGHTS = (1, 2, 3)
ROLES = ("positive-first", "negative-first", "open")
DEFAULT_RULES = {
    "digits": "0-9",
    "ops": "+-*/^",
    "root_ops": "+-*/^",
    "zero_pow_zero": "undefined",
    "negative_base": "integer",
    "on_zero": "draw",
    "on_undefined": "draw",
}

# For each mover, by empty cells: how many boards the mover wins, draws and loses.
Census = dict[str, dict[int, Counter[str]]]
# Who counts as the mover, and as the opponent, in a line of `stats --json`.
PLAYERS = {
    "positive": ("positive", "negative"),
    "negative": ("negative", "positive"),
    "unclaimed": ("mover", "opponent"),
}


@dataclass
class Theorem:
    """What a certificate proves of one game: its winner at every height from one up."""

    winner: str
    lowest: int
    file: str


@dataclass
class Variant:
    """A rule set of the atlas, with its winner and best opening by height and roles."""

    rules: dict[str, str]
    winners: dict[tuple[int, str], str]
    openings: dict[tuple[int, str], str]
    theorems: dict[str, Theorem] = field(default_factory=dict)

    def changes(self) -> dict[str, str]:
        """The switches that differ from the post's rules."""
        usual = DEFAULT_RULES | {"root_ops": self.rules["ops"]}
        return {
            name: value for name, value in self.rules.items() if value != usual[name]
        }

    def flags(self) -> list[str]:
        """The same, for the command line."""
        return [
            f"--{name.replace('_', '-')}={value}"
            for name, value in self.changes().items()
        ]

    def result(self, height: int) -> tuple[str, ...]:
        """The winner for each of ROLES."""
        return tuple(self.winners[height, roles] for roles in ROLES)

    def taller_result(self) -> tuple[str, ...]:
        """The same at every height above HEIGHTS."""
        return tuple(
            self.theorems[roles].winner if roles in self.theorems else "unknown"
            for roles in ROLES
        )


Atlas = dict[str, list[Variant]]


def read_atlas(folder: Path) -> Atlas:
    """The variants of each plan, in the plan's order."""
    atlas = {}
    for plan in PLANS:
        variants: dict[tuple[str, ...], Variant] = {}
        with (folder / f"{plan}.csv").open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file):
                if row["status"] != "done":
                    raise SystemExit(f"{file.name} has a job that is {row['status']}")
                rules = {name: row[name].strip("{}") for name in DEFAULT_RULES}
                variant = variants.setdefault(
                    tuple(rules.values()), Variant(rules, {}, {})
                )
                start = (int(row["height"]), row["roles"])
                variant.winners[start] = row["winner"]
                variant.openings[start] = row["best_moves"]
        atlas[plan] = list(variants.values())
    return atlas


def distinct(atlas: Atlas) -> list[Variant]:
    """Each rule set once: the post's own is in every plan."""
    return list({tuple(v.flags()): v for plan in atlas.values() for v in plan}.values())


@dataclass
class Program:
    """The `algebrol` command, with a folder for its files."""

    path: Path
    scratch: Path

    def run(
        self, *arguments: str | Path, quiet: bool = False, partial: bool = False
    ) -> str:
        """What the command prints. Unless `partial`, it must answer everything."""
        command = [str(self.path), *map(str, arguments)]
        log = subprocess.PIPE if quiet else None
        done = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=log, encoding="utf-8", check=False
        )
        if done.returncode not in ((0, UNKNOWN) if partial else (0,)):
            failure = f"`{' '.join(command)}` ended with status {done.returncode}"
            raise SystemExit(f"{done.stderr or ''}{failure}")
        return done.stdout

    def objects(self, *arguments: str | Path) -> list[dict[str, Any]]:
        """What the command prints with --json."""
        return [
            json.loads(line) for line in self.run(*arguments, "--json").splitlines()
        ]

    def solve_atlas(self, folder: Path) -> None:
        """Runs the plans, and keeps only the reports that have no timings."""
        folder.mkdir(parents=True, exist_ok=True)
        for plan in (*PLANS, "designs", "parell"):
            out = self.scratch / plan
            self.run("batch", RESULTS / "plans" / f"{plan}.toml", "--out", out)
            for extension in ("csv", "md"):
                shutil.copyfile(
                    out / f"results.{extension}", folder / f"{plan}.{extension}"
                )

    def add_theorems(self, atlas: Atlas) -> None:
        """Checks the atlas's certificates, and gives each variant what they prove."""
        variants = [variant for plan in atlas.values() for variant in plan]
        files = sorted((RESULTS / "certificates" / "atlas").glob("*.cert"))
        for proof in self.objects("check", *files):
            if proof["every_height_from"] is None:
                raise SystemExit(f"{proof['file']} does not hold at every height")
            theorem = Theorem(
                proof["winner"], proof["every_height_from"], Path(proof["file"]).name
            )
            for variant in variants:
                if variant.rules.items() <= proof["rules"].items():
                    variant.theorems[proof["roles"]] = theorem

    def census(self, database: Path) -> Census:
        """The census of a database, over all root symbols."""
        census: Census = {mover: defaultdict(Counter) for mover in PLAYERS}
        for line in self.objects("stats", database):
            mover, opponent = PLAYERS[line["to_move"]]
            counts = {"won": line[mover], "drawn": line["draw"], "lost": line[opponent]}
            census[line["to_move"]][line["empty"]].update(counts)
        return census

    def small_census(self, variant: Variant, height: int) -> Census:
        """The census of a height that is quick to build."""
        database = self.scratch / "census.agdb"
        database.unlink(missing_ok=True)
        self.run(
            "build",
            f"--height={height}",
            "--out",
            database,
            *variant.flags(),
            quiet=True,
        )
        return self.census(database)

    def openings(self) -> dict[str, list[dict[str, Any]]]:
        """Every first move on the post's board with its winner, by roles."""
        return {
            game["roles"]: game["moves"] for game in self.objects("solve", "--moves")
        }

    def stored_openings(
        self, ledger: Path, height: int
    ) -> dict[str, list[dict[str, Any]]]:
        """The same for a tall board, from a ledger and the theorems, with no search."""
        place = ["--db", str(ledger)] if ledger.exists() else ["--no-db"]
        query = [
            "query",
            "." * (2 ** (height + 1) - 1),
            "--moves",
            "--json",
            "--time-each=0",
            *place,
        ]
        return {
            roles: json.loads(self.run(*query, f"--roles={roles}", partial=True))[
                "moves"
            ]
            for roles in ROLES
        }


def total(layers: dict[int, Counter[str]]) -> Counter[str]:
    """One mover's census, over all depths."""
    return sum(layers.values(), Counter())


def share(counts: Counter[str], result: str) -> float:
    """The fraction of the boards that have this result."""
    return counts[result] / counts.total()
