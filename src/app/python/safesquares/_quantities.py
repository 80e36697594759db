"""Any quantity of the catalogue, by name."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Literal, SupportsIndex, Unpack

from safesquares._arguments import (
    GivenCell,
    Options,
    Pieces,
    Ratio,
    Sides,
    any_or_whole,
    known,
    one_cell,
    one_piece,
    one_shape,
    one_word,
    scalars,
    several_cells,
)
from safesquares._closed_form import ClosedForm
from safesquares._table import tabulate


def value(
    quantity: str,
    piece: Pieces,
    *,
    n: Sides | None = None,
    k: SupportsIndex | None = None,
    p: SupportsIndex | Literal["any"] | None = None,
    d: Ratio | None = None,
    cell: GivenCell | None = None,
    shape: Iterable[SupportsIndex] | None = None,
    without: str | Iterable[GivenCell] = (),
    start: GivenCell | None = None,
    digits: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Fraction | ClosedForm | Decimal:
    """Give a quantity that claims can name: exactly, or to proven digits where no exact form is known.

    >>> value("attackers-max", "queen", n=8)
    Fraction(28, 1)
    >>> print(value("limit", "bishop"))
    2*exp(-2)
    >>> value("limit", "hyper-bishop", k=3, digits=5)
    Decimal('0.11584')
    """
    asked = scalars(n, d, k=k, digits=digits) | known(options, Options)
    asked |= {"p": any_or_whole(p), "shape": one_shape(shape), "without": several_cells("without", without)}
    if cell is not None:
        asked["cell"] = one_cell(cell)
    if start is not None:
        asked["from"] = one_cell(start, "start")
    row = tabulate("value", [one_word("quantity", quantity), one_piece(piece)], asked)[0]
    result: Fraction | ClosedForm | Decimal = row["decimal"] if row["exact"] is None else row["exact"]
    return result
