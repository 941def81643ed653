"""`python -m benchmarks [PART ...]` measures, prints, and rewrites the parts' tables in docs/."""

import argparse
import platform
import re
import sys
from collections.abc import Callable, Iterator
from importlib.metadata import version
from pathlib import Path

from benchmarks import overheads, speed
from benchmarks.agreement import agreement_table
from benchmarks.design import design_table
from benchmarks.figures import Figure, table
from ludosim.engine.cpu import target_cpu
from ludosim.runs.workers import usable_cores
from ludosim.studies.bench import signature

DOCS = Path(__file__).parents[1] / "docs"


def figures_table(rounds: int, *parts: Callable[[], Iterator[Figure]]) -> str:
    about = (
        f"{_processor()} (`{target_cpu().name}`, {target_cpu().lanes} lanes), {usable_cores()} cores, "
        f"{platform.system()}, Python {platform.python_version()}, numba {version('numba')}, "
        f"OpenSpiel {version('open_spiel')}, LUDOpy {version('ludopy')}. {rounds} rounds. Signature `{signature()}`."
    )
    measured = []
    for number in range(rounds):
        print(f"Round {number + 1} of {rounds} ...", file=sys.stderr)
        measured.append([figure for part in parts for figure in part()])
    return f"{about}\n\n{table(measured)}"


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    found = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return found[1] if found else platform.processor()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="figures, agreement or design; default: all")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    makers: dict[str, Callable[[], str]] = {
        "figures": lambda: figures_table(arguments.rounds, speed.one_round, overheads.one_round),
        "agreement": agreement_table,
        "design": design_table,
    }
    if unknown := set(arguments.parts) - set(makers):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in arguments.parts or makers:
        text = makers[part]()
        print(text, end="\n\n", flush=True)
        page = DOCS / ("design.md" if part == "design" else "performance.md")
        before, marker, rest = page.read_text("utf-8").partition(f"<!-- {part} -->")
        page.write_bytes(f"{before}{marker}\n{text}\n{rest[rest.index(f'<!-- /{part} -->') :]}".encode())


main()
