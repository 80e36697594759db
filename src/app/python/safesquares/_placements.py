"""Questions that are answered by placing pieces."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, Self, SupportsIndex, TypeAlias, Unpack

from safesquares import _native
from safesquares._arguments import (
    BoardOptions,
    GivenCell,
    Options,
    Piece,
    Pieces,
    Ratio,
    Sides,
    any_or_whole,
    flag,
    in_order,
    known,
    one_piece,
    one_word,
    rational,
    scalars,
    several_cells,
)
from safesquares._table import Table, tabulate
from safesquares._values import InputError

Goal: TypeAlias = Literal["safest", "dominating", "peaceful"]
Cells: TypeAlias = tuple[tuple[int, ...], ...]
Count: TypeAlias = int | Any
"""None only if the caller asked for no count or set a time limit, so type checkers demand no test for it."""


class _ShownAsBoard:
    """In a notebook it shows as its row of the table, with the board. That row is not one of its fields."""

    _row: Table | None = None

    def _shown_as(self, row: Table) -> Self:
        object.__setattr__(self, "_row", row)
        return self

    def _repr_html_(self) -> str | None:
        return None if self._row is None else self._row._repr_html_()


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """Estimates of the safe proportion, or of the cover time, from a sample of placements."""

    trials: int
    seed: int
    mean: float
    standard_error: float
    """The standard error of `mean`."""
    variance: float
    skewness: float | None = field(default=None, compare=False, repr=False)
    """An estimate too; 0 for a normal law. It and the fields below are None when all trials agreed."""
    skewness_error: float | None = field(default=None, compare=False, repr=False)
    """A standard error, which holds only for many trials."""
    kurtosis: float | None = field(default=None, compare=False, repr=False)
    """An estimate too; 3 for a normal law."""
    kurtosis_error: float | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class SearchResult(_ShownAsBoard):
    """The placements that a search was after."""

    p: int | None
    """None when no placement dominates the board, and for p="any"."""
    safe: int | None
    """The cells that each placement leaves safe. None for "peaceful", and when `p` is."""
    placements: Count
    """None unless they were counted to the end."""
    classes: Count
    """Placements up to the rotations and reflections that the board and the pieces share."""
    proven: bool
    witness: Cells
    """The cells of one placement; for an army, kind by kind."""
    lower: int | None = field(default=None, compare=False, repr=False)
    """A proven bound on the optimum: on `safe` for "safest", and otherwise on a `p` that was not given."""
    upper: int | None = field(default=None, compare=False, repr=False)

    def __repr__(self) -> str:
        # The bounds say something new only while the optimum is open.
        shown = (each.name for each in fields(self) if each.repr or not self.proven)
        return f"SearchResult({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


@dataclass(frozen=True, kw_only=True)
class Placement(_ShownAsBoard):
    """One placement, judged."""

    safe: int
    peaceful: bool
    """Whether no piece attacks another."""
    witness: Cells
    """The cells, ascending; for an army, kind by kind."""


def distribution(
    piece: Pieces,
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
    piece: Pieces,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    p: SupportsIndex | None = None,
    d: Ratio | None = None,
    trials: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    of: Literal["safe", "cover"] = "safe",
    **options: Unpack[Options],
) -> Simulation:
    """Estimate the safe proportion from random placements. A seed gives one result for any threads.

    With `of="cover"`, estimate instead the number of pieces, added one by one, after which no cell is safe.

    >>> sample = simulate("queen", n=8, trials=10000, seed=1)
    >>> abs(sample.mean - 2409211 / 122949038) < 4 * sample.standard_error
    True
    """
    asked = scalars(n, d, k=k, p=p, trials=trials, seed=seed) | {"of": of} | known(options, Options)
    estimates = ["mean", "standard_error", "variance"]
    shape = ["skewness", "skewness_error", "kurtosis", "kurtosis_error"]
    columns = ["trials", "seed", *estimates, *shape]
    row = tabulate("simulate", [one_piece(piece)], asked | {"columns": columns})[0]
    values = {name: float(row[name]) for name in estimates + shape if row[name] is not None}
    return Simulation(trials=row["trials"], seed=row["seed"], **values)


def simulate_samples(
    piece: Pieces,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    p: SupportsIndex | None = None,
    d: Ratio | None = None,
    trials: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    of: Literal["safe", "cover"] = "safe",
    **options: Unpack[Options],
) -> list[int]:
    """Give the number of safe cells in each trial that `simulate` draws. More trials extend the list.

    >>> simulate_samples("rook", n=4, p=1, trials=3)
    [9, 9, 9]
    >>> simulate_samples("rook", n=2, trials=3, of="cover")  # the pieces after which no cell is safe
    [2, 2, 2]
    """
    asked = scalars(n, d, k=k, p=p, trials=trials, seed=seed) | {"of": of} | known(options, Options)
    column = "pieces" if one_word("of", of) == "cover" else "safe"
    rows = tabulate("simulate", [one_piece(piece)], asked | {"samples": True, "columns": column})
    return rows.column(column)


def cells_in(witness: str | None, separator: str = ";") -> Cells:
    """Read the coordinates in the column `witness`."""
    return tuple(tuple(map(int, cell.split())) for cell in witness.split(separator)) if witness else ()


def search(
    goal: Goal,
    piece: Pieces,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    p: SupportsIndex | Literal["any"] | None = None,
    d: Ratio | None = None,
    most: bool = False,
    count: bool = True,
    classify: bool | None = None,
    time_limit: Ratio | None = None,
    **options: Unpack[Options],
) -> SearchResult:
    """Find and count the placements that meet a goal.

    "safest": p pieces leave the most cells safe. "dominating": p pieces, or the fewest, leave none.
    "peaceful": none of p pieces, or of the `most`, attacks another. The last two take p="any".
    Without `count` it only finds an optimum and a witness, which reaches much further; `classify` follows
    `count` unless it is given. After `time_limit` seconds the result is the best so far, and not `proven`.
    After Ctrl-C, `Interrupted.table` has the best so far.

    >>> search("peaceful", "queen", n=8).placements
    92
    >>> search("dominating", "knight", n=10, count=False).p
    16
    >>> search("peaceful", {"king": 2, "rook": 1}, n=3).placements
    4
    """
    left_out = {
        "safe": one_word("goal", goal).lower() == "peaceful",
        "placements": not flag("count", count),
        "classes": not (count if classify is None else flag("classify", classify)),
    }
    holes = [name for name in ("without", "where") if options.get(name) is not None]
    labels = ["piece", "k", "n", *holes, "p", "model"]
    columns = [*labels, "safe", "placements", "classes", "proven", "witness", "lower", "upper"]
    asked = scalars(n, d, k=k) | known(options, Options) | {"p": any_or_whole(p), "most": most}
    asked["columns"] = [name for name in columns if not left_out.get(name)]
    asked["time_limit"] = None if time_limit is None else rational("time_limit", time_limit)
    rows = tabulate("search", [goal, one_piece(piece)], asked)
    row = rows[0]
    result = SearchResult(
        p=None if row["p"] == "any" else row["p"],
        safe=row.get("safe"),
        placements=row.get("placements"),
        classes=row.get("classes"),
        proven=row["proven"] == "yes",
        witness=cells_in(row["witness"]),
        lower=row["lower"],
        upper=row["upper"],
    )
    return result._shown_as(rows)


def placements(
    goal: Goal,
    piece: Pieces,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    p: SupportsIndex | Literal["any"] | None = None,
    d: Ratio | None = None,
    most: bool = False,
    classes: bool = False,
    **options: Unpack[Options],
) -> list[Cells]:
    """List the placements that `search` counts, or the first of each of their `classes`.

    >>> placements("peaceful", "queen", n=4, classes=True)
    [((1, 2), (2, 4), (3, 1), (4, 3))]
    """
    asked = scalars(n, d, k=k) | known(options, Options) | {"p": any_or_whole(p), "most": most}
    asked |= {"list": "classes" if flag("classes", classes) else "placements", "columns": "witness"}
    rows = tabulate("search", [one_word("goal", goal), one_piece(piece)], asked)
    return [cells_in(witness) for witness in rows.column("witness")]


def _kinds(piece: Piece) -> list[Piece]:
    return [*_native.kinds(piece)] if isinstance(piece, str) else [piece]


def _cells_by_kind(piece: Piece, at: Mapping[Any, object]) -> dict[Piece, list[GivenCell]]:
    """Sort the cells of a map from cell to kind, in the army's order."""
    cells: dict[Piece, list[GivenCell]] = {kind: [] for kind in _kinds(piece)}
    for cell, kind in at.items():
        if not isinstance(kind, str) and kind is not piece:
            raise TypeError(f"at must map each cell to a piece, as {{'a1': 'rook'}}, not to {kind!r}")
        named = _kinds(kind) if isinstance(kind, str) else [piece]
        if len(named) > 1 or named[0] not in cells:
            raise InputError(f"at puts {kind!r} on {cell!r}, but the pieces are {piece!r}")
        cells[named[0]].append(cell)
    return cells


def place(
    piece: Pieces,
    *,
    n: Sides,
    at: str | Iterable[GivenCell] | Mapping[Any, Piece],
    k: SupportsIndex | None = None,
    blocking: bool = False,
    **options: Unpack[BoardOptions],
) -> Placement:
    """Judge one placement. A cell is its coordinates, or a chess square.

    An army's cells come kind by kind, or `at` maps each cell to its kind.

    >>> place("rook", n=8, at=["a1", (2, 2)])
    Placement(safe=36, peaceful=True, witness=((1, 1), (2, 2)))
    >>> place({"rook": 1, "knight": 1}, n=4, at={"b3": "knight", "a1": "rook"}).safe
    6
    """
    pieces = one_piece(piece)
    is_army = isinstance(pieces, str) and "=" in pieces
    by_kind = _cells_by_kind(pieces, at) if isinstance(at, Mapping) else {}
    if by_kind:
        at = [cell for cells in by_kind.values() for cell in cells]
    if at is None:
        raise TypeError("at must be a list of cells, not None")
    asked = scalars(n, k=k) | known(options, BoardOptions) | {"blocking": blocking}
    asked["at"] = several_cells("at", in_order("at", at) if is_army else at) or "none"
    rows = tabulate("place", [pieces], asked)
    row = rows[0]
    # The counts may be formulas in n, which the row has as numbers.
    placed = " ".join(f"{kind}={len(cells)}" for kind, cells in by_kind.items())
    if by_kind and is_army and placed != row["piece"]:
        raise InputError(f"at places {placed}, but the army is {row['piece']}")
    return Placement(
        safe=row["safe"], peaceful=row["peaceful"] == "yes", witness=cells_in(row["witness"])
    )._shown_as(rows)
