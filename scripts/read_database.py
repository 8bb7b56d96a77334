#!/usr/bin/env python3
"""Read an Álgebrol database with nothing but docs/database.md.

    read_database.py FILE             the header, then the census
    read_database.py FILE BOARD...    each compact board's outcomes, from height 1 up

It prints one JSON object a line, and needs only the system's zstd library.
"""

import ctypes
import ctypes.util
import hashlib
import io
import itertools
import json
import math
import signal
import struct
import sys
from fractions import Fraction
from pathlib import Path

BLOCK_MEMBERS = 8192
MOVERS = ["positive", "negative", "unclaimed"]
OUTCOMES = ["loss", "draw", "win"]
# And `root-ops`, whose default is the value of `ops`.
DEFAULT_RULES = {
    "digits": "0-9",
    "ops": "+-*/^",
    "zero-pow-zero": "undefined",
    "negative-base": "integer",
    "on-zero": "draw",
    "on-undefined": "draw",
}


def checked(data: bytes, checksum: bytes) -> bytes:
    if hashlib.sha256(data).digest()[:8] != checksum:
        sys.exit("a checksum fails")
    return data


def decompress(stored: bytes, length: int) -> bytes:
    zstd = ctypes.CDLL(ctypes.util.find_library("zstd") or "libzstd.so.1")
    plain, size = ctypes.create_string_buffer(length), ctypes.c_size_t
    if zstd.ZSTD_decompress(plain, size(length), stored, size(len(stored))) != length:
        sys.exit("a block cannot be decompressed")
    return plain.raw


def with_defaults(named: dict[str, str]) -> dict[str, str]:
    defaults = DEFAULT_RULES | {"root-ops": (DEFAULT_RULES | named)["ops"]}
    for name in named:
        if name not in defaults:
            sys.exit(f"`{name}` is not a rule switch that this reader knows")
    return named | {name: defaults[name] for name in defaults if name not in named}


class Database:
    def __init__(self, data: bytes) -> None:
        preamble = struct.unpack("<8s4sIQII8s", checked(data[:40], data[40:48]))
        magic, kind, version, length, blocks, header_bytes, checksum = preamble
        whole = (magic, kind, length) == (b"\x89AGDB\r\n\x1a", b"ALGE", len(data))
        if not whole or version not in (1, 2):
            sys.exit("not a whole Álgebrol database of version 1 or 2")
        tail = io.BytesIO(checked(data[-(16 * blocks + header_bytes) :], checksum))
        self.data = data
        self.blocks = list(struct.iter_unpack("<II8s", tail.read(16 * blocks)))

        def number(width: int) -> int:
            return int.from_bytes(tail.read(width), "little")

        def text() -> str:
            return tail.read(number(8)).decode()

        self.rules = with_defaults({text(): text() for _ in range(number(8))})
        self.height, self.open, self.floor = number(1), number(1), number(1)
        self.layers = [number(4) for _ in range(number(8))]
        self.digest, self.block_entries = number(16), number(4)
        self.census = [[number(8) for _ in OUTCOMES] for _ in range(number(8))]
        self.widths = [number(4) for _ in range(number(8))] if version > 1 else []
        self.members = [6 * width**2 or 11 for width in self.widths]
        self.entry_blocks = blocks - math.ceil(sum(self.members) / BLOCK_MEMBERS)

        runs = self.rules["digits"].split(",")
        self.digits = [d for d in "0123456789" if any(r[0] <= d <= r[-1] for r in runs)]
        self.roots = [*(self.rules["root-ops"] if self.height else self.digits), "."]
        self.movers = MOVERS[: 2 + self.open]

    def block(self, number: int) -> bytes:
        offset = 48 + sum(stored for stored, _, _ in self.blocks[:number])
        stored, plain, checksum = self.blocks[number]
        return decompress(checked(self.data[offset:][:stored], checksum), plain)

    def stored_class(self, board: str, cell: int) -> int:
        """The class of the subtree at `cell` of a compact board, from the table."""
        height = self.height + 1 - (cell + 1).bit_length()
        member = ("+-*/^." if height else "0123456789.").index(board[cell])
        for child in (2 * cell + 1, 2 * cell + 2) if height else ():
            member = member * self.widths[height] + self.stored_class(board, child)
        block, place = divmod(sum(self.members[:height]) + member, BLOCK_MEMBERS)
        steps = self.block(self.entry_blocks + block)
        return int(sum(struct.unpack_from(f"<{place + 1}I", steps)) % 2**32)

    def allows(self, board: str) -> bool:
        inner = 2**self.height - 1
        cells = [self.roots, *[[*self.rules["ops"], "."]] * (inner - 1)]
        cells += [[*self.digits, "."]] * (inner + 1)
        return len(board) == len(cells) and all(map(list.__contains__, cells, board))

    def entry(self, root: str, left: int, right: int) -> int:
        starts = [0, *itertools.accumulate(self.layers)]
        firsts = [
            starts[min(max(self.floor - empties, 0), len(self.layers))]
            for empties, classes in enumerate(self.layers)
            for _ in range(classes)
        ]
        if right < firsts[left]:
            sys.exit("that board is not stored")
        pair = sum(starts[-1] - first for first in firsts[:left]) + right - firsts[left]
        table = self.roots.index(root) * self.entry_blocks // len(self.roots)
        entries = self.block(table + pair // self.block_entries)
        return entries[pair % self.block_entries]

    def value(self, half: str) -> Fraction | None:
        op, left, right = half[0], Fraction(half[1]), Fraction(half[2])
        if op == "/":
            return left / right if right else None
        if half == "^00" and self.rules["zero-pow-zero"] == "undefined":
            return None
        power = left ** int(right)
        return {"+": left + right, "-": left - right, "*": left * right, "^": power}[op]

    def classes(self) -> dict[str, int]:
        """The class of every half of a board of height 1 or 2, by its compact form."""
        leaves, tops = [*self.digits, "."], [*self.rules["ops"], "."]
        if self.height == 1:
            return {leaf: number for number, leaf in enumerate(leaves)}
        halves = ["".join(cells) for cells in itertools.product(tops, leaves, leaves)]
        values = {half: self.value(half) for half in halves if "." not in half}
        rising = sorted(set(values.values()), key=lambda v: (v is not None, v or 0))
        classes = {half: rising.index(value) for half, value in values.items()}
        by_moves: dict[frozenset[int], int] = {}
        for half in sorted(
            set(halves) - set(values), key=lambda h: (h.count("."), halves.index(h))
        ):
            moves = frozenset(
                classes[half[:cell] + symbol + half[cell + 1 :]]
                for cell, symbols in enumerate([tops, leaves, leaves])
                if half[cell] == "."
                for symbol in symbols[:-1]
            )
            classes[half] = by_moves.setdefault(moves, len(rising) + len(by_moves))
        return classes


def main(path: str, *boards: str) -> None:
    try:
        database = Database(Path(path).read_bytes())
    except OSError as error:
        sys.exit(f"cannot read {path}: {error.strerror}")
    if not boards:
        names = ["rules", "height", "floor", "layers"]
        print(json.dumps({name: getattr(database, name) for name in names}))
        empties = range(2 * len(database.layers) - 1)
        keys = itertools.product(database.roots, empties, database.movers)
        for (root, empty, mover), counts in zip(keys, database.census, strict=True):
            key = {"root": root, "empty": empty + (root == "."), "to_move": mover}
            print(json.dumps(key | dict(zip(OUTCOMES, counts, strict=True))))
        return
    if database.height == 0 or (database.height == 3 and not database.widths):
        sys.exit("this reader looks up heights 1 and 2, and height 3 in version 2")
    classes = {} if database.widths else database.classes()
    for board in boards:
        if not database.allows(board):
            sys.exit(f"{board} is not a compact board of this database")
        if database.widths:
            left, right = (database.stored_class(board, cell) for cell in (1, 2))
        else:
            left, right = classes[board[1] + board[3:5]], classes[board[2] + board[5:]]
        entry = database.entry(board[0], left, right)
        outcomes = {
            m: OUTCOMES[entry // 3**i % 3] for i, m in enumerate(database.movers)
        }
        print(json.dumps({"board": board} | outcomes))


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] in ("-h", "--help"):
        sys.exit(__doc__)
    # End quietly under `| head`, as other filters do.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    main(*sys.argv[1:])
