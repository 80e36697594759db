"""A cell's attackers: the cells from which a piece would make it unsafe."""

from typing import SupportsIndex, Unpack

from safesquares._arguments import BoardOptions, GivenCell, Piece, Sides, known, one_cell, one_piece, scalars
from safesquares._table import tabulate


def census(
    piece: Piece, *, n: Sides, k: SupportsIndex | None = None, **options: Unpack[BoardOptions]
) -> dict[int, int]:
    """Map each number of attackers, ascending, to how many cells have it.

    `table("census", piece, by="ring")` and `by="cell"` say where those cells are.

    >>> census("queen", n=8)
    {22: 28, 24: 20, 26: 12, 28: 4}
    """
    asked = scalars(n, k=k) | known(options, BoardOptions) | {"columns": "attackers,cells"}
    rows = tabulate("census", [one_piece(piece)], asked)
    return dict(zip(rows.column("attackers"), rows.column("cells"), strict=True))


def attackers(
    piece: Piece,
    *,
    cell: GivenCell,
    n: Sides,
    k: SupportsIndex | None = None,
    **options: Unpack[BoardOptions],
) -> int:
    """Count the attackers of one cell. Coordinates run from 1.

    >>> attackers("line-bishop", n=3, k=3, cell=(2, 2, 2))
    13
    """
    asked = scalars(n, k=k) | known(options, BoardOptions) | {"cell": one_cell(cell)}
    count: int = tabulate("census", [one_piece(piece)], asked)[0]["attackers"]
    return count
