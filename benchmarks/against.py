"""Runs every row of docs/performance.md with this program and with another build, and prints the ratios."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from compare import seconds
from measure import ROOT, Job, bare_seconds, side_by_side

PAGE = ROOT / "docs" / "performance.md"
SLOWEST_RATIO = 1.5


def documented_commands() -> Iterator[str]:
    """Yield the arguments of each row, with each entry of the next column in place of X."""
    for row in re.finditer(r"^\|(?:[^|`]*\|)? `([^`]*)` \| ([^|]*) \|", PAGE.read_text(), re.MULTILINE):
        arguments, next_column = row.groups()
        if "X" in arguments:
            yield from (arguments.replace("X", entry.strip("`")) for entry in next_column.split(", "))
        else:
            yield arguments


def main() -> None:
    """Print a row as soon as it is measured, and fail if an output differs or a row is too slow."""
    parser = argparse.ArgumentParser(prog="scripts/bench against", description=__doc__)
    parser.add_argument("other", help="the other build's program")
    parser.add_argument("words", nargs="*", help="only the rows that have one of these")
    parser.add_argument("--program", required=True, help="this build's program")
    options = parser.parse_args()
    program, other = (str(Path(path).resolve()) for path in (options.program, options.other))
    print("| work | time | the other's time | ratio | output |\n|---|---|---|---|---|")
    passed = True
    for arguments in dict.fromkeys(documented_commands()):
        if options.words and not any(word in arguments for word in options.words):
            continue
        jobs = [Job([path, *arguments.split(), "--format", "csv"]) for path in (program, other)]
        try:
            first, second = side_by_side(jobs, 1)
        except subprocess.CalledProcessError as error:
            if other not in error.cmd:
                raise
            print(f"| `{arguments}` | | refused | | |", flush=True)
            continue
        # Short jobs are noisy, so they are repeated for about a second.
        runs = min(15, int(1 / max(first.seconds, second.seconds)))
        ours, theirs = bare_seconds(jobs, runs) if runs > 1 else (first.seconds, second.seconds)
        same = first.output == second.output
        passed = passed and same and ours <= SLOWEST_RATIO * theirs
        figures = [seconds(ours), seconds(theirs), f"{ours / theirs:.2f}", "same" if same else "differs"]
        print(f"| `{arguments}` | {' | '.join(figures)} |", flush=True)
    if not passed:
        sys.exit(f"an output differs, or a row is over {SLOWEST_RATIO} times slower")


if __name__ == "__main__":
    main()
