"""Prints the figures of docs/speed.md, under the names that they have there."""

import argparse
import compileall
import platform
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

import jeongsan
from benchmarks.measuring import Figure
from jeongsan.systems import NAMES

SYSTEMS = [str(name) for name in NAMES.options]
PARTS_BY_SYSTEM = ["resolve", "growth", "edits", "sync", "desk", "odds"]
PARTS = [*PARTS_BY_SYSTEM, "chat", "replies", "excel", "fight_page"]


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--system", action="append", choices=SYSTEMS, help="only this system; may be repeated")
    parser.add_argument("--rows", type=int, help=f"the log's length in {', '.join(PARTS_BY_SYSTEM)}, for a quick try")
    options = parser.parse_args()
    if unknown := set(options.parts).difference(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")

    compileall.compile_dir(Path(jeongsan.__file__).parent, quiet=1)  # as pip does, and did for the baselines
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in options.parts or PARTS:
        part = import_module(f"benchmarks.{name}")
        if name in PARTS_BY_SYSTEM:
            for system in options.system or SYSTEMS:
                show(f"{name}, {system}", part.measure(system, options.rows or part.ROWS))
        else:
            show(name, part.measure())


def show(title: str, figures: Iterable[Figure]) -> None:
    print(f"\n[{title}]")
    for what, value, unit in figures:
        places = 0 if value >= 100 else 3 if value < 1 else 2
        print(f"{what:<62}{value:>12,.{places}f} {unit}", flush=True)


main()
