#!/usr/bin/env python3
"""Measure whole commands beside those of release 0.1.0, in one run.

It builds both binaries unless they are given, and needs the git history. The two take
turns, and every answer of one is compared with that of the other.
"""

import argparse
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RELEASE = "8782f85"
PROJECT = Path(__file__).resolve().parent.parent
PLANS = ["operators", "root-bans", "powers", "awards"]
CELLS = 15
ANSWER = ["winner", "best_move", "line"]


@dataclass(frozen=True)
class Program:
    name: str
    binary: Path
    # Each reads the database that it was shipped with.
    database: Path


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str

    def answers(self) -> list[list[object]]:
        objects = map(json.loads, self.output.splitlines())
        return [[found.get(field) for field in ANSWER] for found in objects]


def run(program: Program, *arguments: str | Path) -> Run:
    """The peak is never below this script's own, which a child inherits."""
    started = time.perf_counter()
    command = [program.binary, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        sys.exit(f"status {process.returncode}: {' '.join(map(str, command))}")
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(seconds, usage.ru_maxrss * unit / 1e6, output)


def percentile(values: list[float], percent: int) -> float:
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def report(work: str, figures: list[float], unit: str) -> None:
    columns = [f"{figure:>10.1f} {unit:<2}" for figure in figures]
    ratio = f"{figures[0] / figures[1]:>9.1f}" if len(figures) == 2 else ""
    print(f"{work:<52}{''.join(columns)}{ratio}", flush=True)


def agree(work: str, answers: list[object]) -> None:
    if any(answer != answers[0] for answer in answers):
        sys.exit(f"the answers differ: {work}")


def board(rng: random.Random, empty: int) -> str:
    cells = [rng.choice("+-*/^" if cell < 7 else "0123456789") for cell in range(CELLS)]
    for cell in rng.sample(range(CELLS), empty):
        cells[cell] = "."
    return "".join(cells)


def queries(
    programs: list[Program], each: int, work: str, flags: Callable[[Program], list[str]]
) -> None:
    """A process for each position, with its line of best play."""
    rng = random.Random(2007)
    runs: list[list[Run]] = [[] for _ in programs]
    for empty in list(range(CELLS + 1)) * each:
        query = ["query", board(rng, empty), "--json", "--roles"]
        query.append(rng.choice(["positive-first", "negative-first"]))
        for program, own in zip(programs, runs, strict=True):
            own.append(run(program, *query, *flags(program)))
        agree(" ".join(query), [own[-1].answers() for own in runs])
    times = [[1000 * one.seconds for one in own] for own in runs]
    peaks = [[one.megabytes for one in own] for own in runs]
    for values, unit in [(times, "ms"), (peaks, "MB")]:
        for name, percent in [("median", 50), ("95%", 95), ("most", 100)]:
            figures = [percentile(own, percent) for own in values]
            report(f"{work}, {name}", figures, unit)


def solve(programs: list[Program]) -> None:
    runs = [run(program, "solve", "--digits", "1-9", "--json") for program in programs]
    agree("solve --digits 1-9", [one.answers() for one in runs])
    report("solve --digits 1-9", [one.seconds for one in runs], "s")


def atlas(programs: list[Program], folder: Path) -> None:
    totals, slowest, answers = [], [], list[object]()
    for program in programs:
        seconds, jobs = 0.0, list[dict[str, Any]]()
        for plan in PLANS:
            out = folder / f"{program.name}-{plan}"
            path = PROJECT / "results" / "plans" / f"{plan}.toml"
            seconds += run(program, "batch", path, "--out", out).seconds
            jobs += map(json.loads, (out / "results.jsonl").read_text().splitlines())
        totals.append(seconds)
        slowest.append(max(job["seconds"] for job in jobs))
        answers.append([[job["winner"], job["best_moves"]] for job in jobs])
    agree("the atlas", answers)
    report("the atlas, its slowest job", slowest, "s")
    report("the atlas, in all", totals, "s")


def build(programs: list[Program], folder: Path) -> None:
    """The release refuses to build in 4 GB, so its usual build stands beside that too."""
    build_to = ["build", "--height", "3", "--out"]
    runs, censuses = [], list[object]()
    for program in programs:
        out = folder / f"{program.name}.agdb"
        runs.append(run(program, *build_to, out))
        censuses.append(run(program, "stats", out, "--csv").output)
    out = folder / "tight.agdb"
    tight = run(programs[-1], *build_to, out, "--memory", "4G")
    censuses.append(run(programs[-1], "stats", out, "--csv").output)
    agree("the census", censuses)
    for work, own in [("the build", runs), ("now in 4 GB", [*runs[:-1], tight])]:
        report(work, [one.seconds for one in own], "s")
        report(work, [one.megabytes for one in own], "MB")


def compiled(source: Path) -> Path:
    target = source / "target"
    command = ["cargo", "build", "--release", "--locked", "--target-dir", str(target)]
    subprocess.run(command, cwd=source, check=True)
    return target / "release" / "algebrol"


def released(binary: Path | None) -> Program:
    source = PROJECT / "target" / "released"
    if not (source / "Cargo.toml").exists():
        source.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=PROJECT)
        subprocess.run(["tar", "-x"], input=archive, cwd=source, check=True)
    database = source / "results" / "height3.agdb"
    return Program("released", binary or compiled(source), database)


def main() -> None:
    parts = ["database", "search", "solve", "atlas", "build"]
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("parts", nargs="*", help=f"of {', '.join(parts)}; by default all but build")
    add("--each", type=int, default=10, help="positions for each number of empty cells")
    add("--binary", type=Path, help="a build of this tree")
    add("--released", type=Path, help="a build of the release")
    add("--alone", action="store_true", help="leave the release out")
    args = parser.parse_args()
    chosen = args.parts or parts[:-1]
    if not set(chosen) <= set(parts) or args.each < 1:
        parser.error(f"the parts are {', '.join(parts)}, and --each is at least 1")

    database = PROJECT / "results" / "height3.agdb"
    programs = [] if args.alone else [released(args.released)]
    programs.append(Program("now", args.binary or compiled(PROJECT), database))
    names = "".join(f"{program.name:>13}" for program in programs)
    print(f"{'':<52}{names}{'' if args.alone else 'ratio':>9}")
    with tempfile.TemporaryDirectory(dir=PROJECT / "target") as folder:
        if "database" in chosen:
            work = "a cold query with the database"
            queries(programs, args.each, work, lambda it: ["--db", str(it.database)])
        if "search" in chosen:
            queries(programs, args.each, "a cold query without", lambda _: ["--no-db"])
        if "solve" in chosen:
            solve(programs)
        if "atlas" in chosen:
            atlas(programs, Path(folder))
        if "build" in chosen:
            build(programs, Path(folder))


if __name__ == "__main__":
    main()
