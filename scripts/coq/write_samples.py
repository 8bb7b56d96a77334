"""Prints a Coq file which proves that Game.v gives sample boards the values that `eval` does.

Usage: write_samples.py ALGEBROL

Taller boards are joined from lower ones whose values are small. Coq computes only with rationals,
so a board is left out if `eval` gives it any other value, and for no other reason.
"""

import itertools
import json
import random
import re
import subprocess
import sys
from collections.abc import Iterator

import gallina

Answer = dict[str, str]

RATIONAL = re.compile(r"-?\d+(/\d+)?")
SMALL = re.compile(r"-?\d{1,3}(/\d{1,3})?")
SEEDED_EACH_HEIGHT = 30

# The corners of the rules, which seeded boards would seldom reach.
CHOSEN = [
    "((2+6)+(8^1))-((0/9)+(9*3))",
    "(0-8)^(1/3)",
    "(0-8)^(2/3)",
    "(0-8)^(2/6)",
    "(0-4)^(1/2)",
    "(0-4)^(4/2)",
    "(0-2)^(0-3)",
    "(0-2)^(0*3)",
    "((0-8)/(3*9))^((0-1)/(1+2))",
    "(4/9)^(3/2)",
    "(0*1)^(0-1)",
    "(0*1)^(1/2)",
    "(1-1)^(2-2)",
    "(1/0)*(0+0)",
    "(1/0)^(0+0)",
]


def evaluate(program: str, rules: dict[str, str], boards: list[str]) -> list[Answer]:
    """The answers for those boards whose value is rational or undefined."""
    flags = [f"--{name}={value}" for name, value in rules.items()]
    command = [program, "eval", "--json", *flags, *boards]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True)
    answers = map(json.loads, output.stdout.splitlines())
    return [answer for answer in answers if has_value(answer, RATIONAL)]


def has_value(answer: Answer, form: re.Pattern[str]) -> bool:
    return answer["sign"] == "undefined" or bool(
        form.fullmatch(answer.get("value", ""))
    )


def samples(program: str, rules: dict[str, str], seeded: random.Random) -> list[Answer]:
    blocks = itertools.product("01289", gallina.OPS, "01379")
    lower = evaluate(program, rules, ["".join(block) for block in blocks])
    found = evaluate(program, rules, CHOSEN) + lower
    for _height in (2, 3, 4):
        halves = [answer["expression"] for answer in lower if has_value(answer, SMALL)]
        boards = [
            f"({seeded.choice(halves)}){op}({seeded.choice(halves)})"
            for op in seeded.choices(list(gallina.OPS), k=SEEDED_EACH_HEIGHT)
        ]
        lower = evaluate(program, rules, boards)
        found += lower
    return found


def rule_sets() -> Iterator[dict[str, str]]:
    """Every reading of a power, and every value of each award."""
    for values in (
        ("undefined", "integer", "draw", "draw"),
        ("undefined", "odd-roots", "positive", "negative"),
        ("one", "integer", "negative", "positive"),
        ("one", "odd-roots", "negative", "draw"),
    ):
        names = ("zero-pow-zero", "negative-base", "on-zero", "on-undefined")
        yield gallina.DEFAULT_RULES | dict(zip(names, values, strict=True))


def term(answer: Answer) -> str:
    value = "None"
    if answer["sign"] != "undefined":
        numerator, _, denominator = answer["value"].partition("/")
        value = f"(Some ({numerator} # {denominator or 1})%Q)"
    board, sign = gallina.tree(answer["expression"]), gallina.SIGNS[answer["sign"]]
    return f"Build_answer {board} {value} {sign} {gallina.AWARDS[answer['winner']]}"


def main(program: str) -> None:
    print("From Coq Require Import QArith List.")
    print("From Algebrol Require Import Game Agreement.")
    print("Import ListNotations. Open Scope nat_scope.")
    seeded = random.Random(2007)
    examples = []
    for number, rules in enumerate(rule_sets()):
        answers = gallina.listed(map(term, samples(program, rules, seeded)), ";\n  ")
        print(f"Definition answers_{number} :=\n {answers}.")
        print(f"Example samples_{number} :")
        print(f"  Forall (agrees {gallina.rules(rules)}) answers_{number}.")
        print("Proof. apply test_answers. vm_compute. reflexivity. Qed.")
        examples.append(f"samples_{number}")
    print(f"Definition samples := ({', '.join(examples)}).")


if __name__ == "__main__":
    main(sys.argv[1])
