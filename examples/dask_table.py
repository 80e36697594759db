"""Spread a table of means over a Dask cluster, and write the CSV that the program would.

    python dask_table.py -k 2 3 -n 2 12 -o means.csv

writes the same bytes as `safesquares mean all -k 2,3 -n 2..12 -o means.csv`. Every worker needs the
safesquares package.
"""

import argparse
from itertools import product
from pathlib import Path

from distributed import Client

import safesquares


def main() -> None:
    """Compute one row in each task, and join the rows in the program's order."""
    parser = argparse.ArgumentParser(description="Spread a table of means over a Dask cluster.")
    parser.add_argument("pieces", nargs="*", default=safesquares.PAPER_PIECES)
    parser.add_argument("-k", type=int, nargs="+", default=[2])
    parser.add_argument("-n", type=int, nargs=2, required=True, metavar=("FIRST", "LAST"))
    parser.add_argument("-o", type=Path, required=True, metavar="FILE")
    parser.add_argument("--scheduler", help="its address; without one, two workers start on this machine")
    arguments = parser.parse_args()

    local = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with Client(arguments.scheduler) if arguments.scheduler else Client(**local) as client:
        first, last = arguments.n
        # Dask already runs a task on each core, so a task takes one thread.
        rows = [
            client.submit(safesquares.table, "mean", piece, k=k, n=n, threads=1)
            for piece, k, n in product(arguments.pieces, arguments.k, range(first, last + 1))
        ]
        table = safesquares.Table.concat(client.gather(rows))
    arguments.o.write_text(table.format("csv"), encoding="utf-8", newline="")


if __name__ == "__main__":
    main()
