"""`python -m benchmarks [PART ...]` measures, prints, and rewrites the parts' tables in docs/."""

import argparse
import platform
import re
import sys
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

from benchmarks import bots, intervals, overheads, players, previous, review, skill, speed
from benchmarks.agreement import agreement_table
from benchmarks.design import design_table
from benchmarks.figures import Figure, table
from ludosim.engine.cpu import target_cpu
from ludosim.runs.workers import usable_cores
from ludosim.studies.bench import signature

DOCS = Path(__file__).parents[1] / "docs"


def figures_table(rounds: int, measure: Callable[[], Iterator[Figure]]) -> str:
    """Prints the figures with their targets, and returns them without."""
    measured = []
    for number in range(rounds):
        print(f"Round {number + 1} of {rounds} ...", file=sys.stderr)
        measured.append(list(measure()))
    print(table(measured), end="\n\n", flush=True)
    return table(measured, with_targets=False) + f"\n\nRounds: {rounds}." * (rounds > 1)


def machine() -> str:
    return (
        f"{_processor()} (`{target_cpu().name}`, {target_cpu().lanes} lanes), {usable_cores()} cores, "
        f"{platform.system()}, Python {platform.python_version()}, numba {version('numba')}, "
        f"OpenSpiel {version('open_spiel')}, LUDOpy {version('ludopy')}. Signature `{signature()}`."
    )


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return found[1] if found else platform.processor()


def main() -> None:
    figures = {
        "speed": speed.one_round,
        "previous": previous.one_round,
        "bots": bots.one_round,
        "learning": bots.learning,
        "skill": skill.one_round,
        "overheads": overheads.one_round,
    }
    seeded = {
        "review": review.one_round,
        "strength": players.strength,
        "lookahead": players.lookahead,
        "coverage": intervals.coverage,
        "ranking": intervals.ranking,
        "solved": players.solved,
        "honesty": players.honesty,
        "any_rules": players.any_rules,
    }
    figures |= seeded
    others: dict[str, Callable[[], str]] = {"machine": machine, "agreement": agreement_table, "design": design_table}
    makers = [*figures, *others]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(makers)}; default: all")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(makers):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in arguments.parts or makers:
        if part in figures:
            text = figures_table(1 if part in seeded else arguments.rounds, figures[part])
        else:
            print(text := others[part](), end="\n\n", flush=True)
        (page,) = (page for page in DOCS.glob("*.md") if f"<!-- {part} -->" in page.read_text("utf-8"))
        before, marker, rest = page.read_text("utf-8").partition(f"<!-- {part} -->")
        page.write_bytes(f"{before}{marker}\n{text}\n{rest[rest.index(f'<!-- /{part} -->') :]}".encode())


main()
