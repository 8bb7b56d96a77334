"""Regenerates the atlas in results/atlas, and every table and figure of docs/findings.md.

The census of height 3 is read from results/height3.agdb, the openings of height 4 from
results/height4.agdb, and what holds at every height from results/certificates/atlas.
All else is computed afresh.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

import figures
import tables
from data import HEIGHTS, RESULTS, ROOT, Program, read_atlas
from designs import designs
from records import Miner

PAGE = Path("docs/findings.md")
ATLAS = Path("results/atlas")
BLOCK = re.compile(r"(<!-- generated: ([a-z-]+) -->\n).*?(<!-- end -->)", re.DOTALL)
FAIRNESS_HEIGHT = 2
PUZZLE_HEIGHTS = (2, 3)


def generate(program: Program, *, keep_atlas: bool) -> dict[Path, str]:
    """The content of every generated file, by its path in the project."""
    files = {}
    folder = ROOT / ATLAS
    if not keep_atlas:
        folder = program.scratch / "atlas"
        program.solve_atlas(folder)
        files = {
            ATLAS / path.name: path.read_text("utf-8")
            for path in sorted(folder.iterdir())
        }
    atlas = read_atlas(folder)
    program.add_theorems(atlas)
    files[ATLAS / "every-height.md"] = tables.every_height(atlas)
    files[ATLAS / "every-height.csv"] = tables.every_height_csv(atlas)
    usual = next(variant for variant in atlas["powers"] if not variant.changes())
    census = {height: program.small_census(usual, height) for height in (0, 1, 2)}
    census[3] = program.census(RESULTS / "height3.agdb")
    games = program.openings()
    tall_games = program.stored_openings(RESULTS / "height4.agdb", 4)
    records = {height: Miner(program, height).records() for height in HEIGHTS}
    puzzles = [records[height].puzzle for height in PUZZLE_HEIGHTS]

    blocks = {
        "outcomes": tables.outcomes(atlas),
        "settled": tables.settled(atlas),
        "changing": tables.changing(atlas),
        "powers": tables.switches(atlas["powers"], "zero_pow_zero", "negative_base"),
        "awards": tables.switches(atlas["awards"], "on_zero", "on_undefined"),
        "census": tables.census(census),
        "openings": tables.openings(games),
        "tall-openings": tables.tall_openings(tall_games),
        "sides": tables.sides(atlas, census[3], games),
        "records": tables.records(records),
        "solutions": tables.solutions(puzzles),
        "root-bans": tables.root_bans(atlas),
        "designs": designs(folder),
        "fairest": tables.fairest(
            atlas, lambda v: program.small_census(v, FAIRNESS_HEIGHT)
        ),
    }
    page = (ROOT / PAGE).read_text("utf-8")
    files[PAGE] = BLOCK.sub(
        lambda block: f"{block[1]}{blocks.pop(block[2])}\n{block[3]}", page
    )
    if blocks:
        raise SystemExit(f"{PAGE} has no place for: {', '.join(blocks)}")
    drawings = {
        "atlas": figures.atlas(atlas),
        "depth": figures.depth(census[3]),
        "openings": figures.openings(games),
        "puzzles": figures.puzzles(puzzles),
        "sides": figures.sides(census[3]),
    }
    return files | {
        Path(f"docs/figures/{name}.svg"): svg for name, svg in drawings.items()
    }


def main() -> int:
    """Writes the files that have changed, or with --check only names them."""
    parser = argparse.ArgumentParser(
        prog="python3 scripts/findings", description=__doc__
    )
    parser.add_argument(
        "--program",
        type=Path,
        default=ROOT / "target/release/algebrol",
        help="the algebrol command (default: target/release/algebrol)",
    )
    parser.add_argument(
        "--work",
        type=Path,
        help="keep the batches in this folder, so that a rerun carries on",
    )
    parser.add_argument(
        "--keep-atlas",
        action="store_true",
        help="read results/atlas instead of solving it",
    )
    parser.add_argument(
        "--check",
        action="store_true",
        help="write nothing, and exit 1 if a file would change",
    )
    options = parser.parse_args()
    if not options.program.is_file():
        parser.error(
            f"{options.program} does not exist; run `cargo build --release` first"
        )

    with tempfile.TemporaryDirectory() as temporary:
        scratch = options.work or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        files = generate(
            Program(options.program.resolve(), scratch), keep_atlas=options.keep_atlas
        )
    stale = [
        name
        for name, content in files.items()
        if not (ROOT / name).is_file() or (ROOT / name).read_text("utf-8") != content
    ]
    for name in stale:
        print(f"{'out of date' if options.check else 'written'}: {name}")
        if not options.check:
            (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
            (ROOT / name).write_text(files[name], "utf-8")
    return int(options.check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
