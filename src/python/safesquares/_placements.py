"""Questions that are answered by placing pieces."""

from dataclasses import dataclass
from typing import Literal, SupportsIndex, Unpack

from safesquares._arguments import Options, Ratio, Sides, known, one_piece, scalars
from safesquares._table import tabulate


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """Estimates of the safe proportion from a sample of placements."""

    trials: int
    seed: int
    mean: float
    standard_error: float
    """Of `mean`."""
    variance: float


@dataclass(frozen=True, kw_only=True)
class SearchResult:
    """The placements that a search was after."""

    p: int | None
    """None when no placement dominates the board."""
    safe: int | None
    """The cells that each placement leaves safe. None for "peaceful", and when `p` is."""
    placements: int
    classes: int
    """Placements up to the board's rotations and reflections."""
    proven: bool
    witness: tuple[tuple[int, ...], ...]
    """The cells of one placement."""


def distribution(
    piece: str,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    p: SupportsIndex | None = None,
    d: Ratio | None = None,
    **options: Unpack[Options],
) -> dict[int, int]:
    """Map each number of safe cells, ascending, to how many placements leave it.

    >>> distribution("rook", n=3, p=2)
    {1: 18, 2: 18}
    """
    asked = scalars(n, d, k=k, p=p) | known(options, Options) | {"columns": "safe,placements"}
    rows = tabulate("distribution", [one_piece(piece)], asked)
    return dict(zip(rows.column("safe"), rows.column("placements"), strict=True))


def simulate(
    piece: str,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    p: SupportsIndex | None = None,
    d: Ratio | None = None,
    trials: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Simulation:
    """Estimate the safe proportion from random placements. A seed gives one result for any threads.

    >>> sample = simulate("queen", n=8, trials=10000, seed=1)
    >>> abs(sample.mean - 2409211 / 122949038) < 4 * sample.standard_error
    True
    """
    asked = scalars(n, d, k=k, p=p, trials=trials, seed=seed) | known(options, Options)
    row = tabulate("simulate", [one_piece(piece)], asked)[0]
    return Simulation(
        trials=row["trials"],
        seed=row["seed"],
        mean=float(row["mean"]),
        standard_error=float(row["standard_error"]),
        variance=float(row["variance"]),
    )


def search(
    goal: Literal["safest", "dominating", "peaceful"],
    piece: str,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    p: SupportsIndex | None = None,
    d: Ratio | None = None,
    **options: Unpack[Options],
) -> SearchResult:
    """Find and count the placements that meet a goal.

    "safest": p pieces leave the most cells safe. "dominating": the fewest pieces leave none.
    "peaceful": none of p pieces attacks another. After Ctrl-C, `Interrupted.table` has the best so far.

    >>> search("peaceful", "queen", n=8).placements
    92
    """
    row = tabulate("search", [goal, one_piece(piece)], scalars(n, d, k=k, p=p) | known(options, Options))[0]
    cells = row["witness"].split(";") if row["witness"] else []
    return SearchResult(
        p=row["p"],
        safe=row.get("safe"),
        placements=row["placements"],
        classes=row["classes"],
        proven=row["proven"] == "yes",
        witness=tuple(tuple(map(int, cell.split())) for cell in cells),
    )
