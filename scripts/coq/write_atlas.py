"""Prints a Coq file which proves what `check` says that certificates prove.

Usage: algebrol check --json CERTIFICATE... | write_atlas.py

The statements come from `check`, and the tables from the files that it names. The tables are only
copied: a fault in that can make Coq refuse a proof, but cannot make it accept a false one.
"""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gallina
from gallina import listed

ROLES = {
    "positive-first": "PositiveFirst",
    "negative-first": "NegativeFirst",
    "open": "Open",
}
FIRST_PLAYER = {
    "positive-first": "positive",
    "negative-first": "negative",
    "open": "first",
}
SIDES = {"positive": "Some Positive", "negative": "Some Negative", "unclaimed": "None"}
ENDINGS = {word: f"of_sign {sign}" for word, sign in gallina.SIGNS.items()} | {
    "<9": "Between (Some 0%Z) (Some 9%Z)",
    ">9": "Between (Some 9%Z) None",
}


@dataclass
class Certificate:
    """The lines of the form `WORDS : WORDS`, by the words on their left."""

    lines: dict[tuple[str, ...], list[str]]
    rules: dict[str, str]

    @staticmethod
    def read(path: str) -> "Certificate":
        found = Certificate({}, {})
        for words in map(str.split, Path(path).read_text("utf-8").splitlines()):
            if words[:1] == ["rules"]:
                found.rules = dict(word.split("=") for word in words[1:])
            elif ":" in words and not words[0].startswith("#"):
                colon = words.index(":")
                found.lines[tuple(words[:colon])] = words[colon + 1 :]
        return found

    def starting(self, word: str) -> dict[tuple[str, ...], list[str]]:
        return {
            left[1:]: right for left, right in self.lines.items() if left[0] == word
        }


def ending(word: str) -> str:
    return f"Exactly {word}%Z" if word.isdigit() else ENDINGS[word]


def table(certificate: Certificate) -> str:
    promised = certificate.starting("label")
    declared = [(name, kind) for name, kind in promised if kind in ("ends", "full")]
    number = {name: place for place, (name, _) in enumerate(declared, start=1)}

    def labels(names: list[str]) -> str:
        return listed(number[name] for name in names)

    def promise(name: str, kind: str) -> str:
        ends = listed(map(ending, promised[name, kind]))
        finished = "true" if kind == "full" else "false"
        moves, drifts = (
            labels(promised.get((name, k), [])) for k in ("moves", "drifts")
        )
        return f"({number[name]}, Build_promise {ends} {finished} {moves} {drifts})"

    def rows(word: str) -> str:
        lines = (
            f"line {'None' if op == '?' else f'(Some {gallina.OPS[op]})'} "
            f"{number[a]} {number[b]} {labels(given)}"
            for (op, a, b), given in certificate.starting(word).items()
        )
        return "index " + listed(lines, ";\n    ")

    def safe(turn: str) -> str:
        lines = certificate.starting("safe")
        cases = (
            f"{SIDES[who]} => {labels(lines.get((who, turn), []))}" for who in SIDES
        )
        return f"fun side => match side with {' | '.join(cases)} end"

    leaves = "".join(
        f"{'None' if digit == '_' else f'Some {digit}%nat'} => {labels(given)} | "
        for (digit,), given in certificate.starting("leaf").items()
    )
    own_root = certificate.rules["root-ops"] != certificate.rules["ops"]
    promises = listed((promise(*label) for label in declared), ";\n    ")
    return f"""(let inner := {rows("row")} in {{|
  promises := declare {promises};
  leaf := fun digit => match digit with {leaves}_ => [] end;
  inner_rows := inner;
  root_rows := {rows("root") if own_root else "inner"};
  safe_moving := {safe("moving")};
  safe_waiting := {safe("waiting")} |}})%positive"""


def verdict(roles: str, winner: str) -> str:
    if winner == "draw":
        return "Draw"
    return "FirstWins" if winner == FIRST_PLAYER[roles] else "SecondWins"


def theorem(checked: dict[str, Any], rules: str, table_name: str) -> str:
    """The statement that `check` reports, and its proof."""
    roles = ROLES[checked["roles"]]
    result = verdict(checked["roles"], checked["winner"])
    least = checked["every_height_from"]
    if least is None:
        sound = "settles_at_sound"
        claim = f"result\n  {rules}\n  {roles} (complete {checked['height']}) {result}"
    else:
        sound = "settles_sound"
        claim = f"at_every_height_from {least}\n  {rules}\n  {roles} {result}"
    return f"{claim}.\nProof. by_checking ({sound} {table_name}). Qed."


def main() -> None:
    print("From Coq Require Import List ZArith.")
    print("From Algebrol Require Import Game Endings Table Heights.")
    print("Import ListNotations. Open Scope nat_scope.")
    tables: dict[str, str] = {}
    names: list[str] = []
    for checked in map(json.loads, sys.stdin):
        file = checked["file"]
        if not checked["proven"]:
            sys.exit(f"{file}: {checked['error']}")
        certificate = Certificate.read(file)
        text = table(certificate)
        if text not in tables:
            tables[text] = f"table_{len(tables)}"
            print(f"\nDefinition {tables[text]} := {text}.")
        names.append(f"game_{len(names)}")
        proven = theorem(checked, gallina.rules(certificate.rules), tables[text])
        print(f"\n(* {Path(file).name} *)\nTheorem {names[-1]} : {proven}")
    if not names:
        sys.exit("no certificate was given")
    print(f"\nDefinition atlas := ({', '.join(names)}).")


if __name__ == "__main__":
    main()
