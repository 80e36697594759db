"""What the mean does as n grows."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import SupportsIndex, Unpack

from safesquares._arguments import Options, Ratio, known, one_piece, scalars, whole
from safesquares._closed_form import ClosedForm
from safesquares._table import Table, tabulate


@dataclass(frozen=True, kw_only=True)
class Limit:
    """The limit of the mean."""

    exact: ClosedForm | None
    """None where no closed form is known."""
    decimal: Decimal

    def __float__(self) -> float:
        return float(self.decimal)

    def _repr_latex_(self) -> str:
        digits, _, power = f"{self.decimal:g}".partition("e")
        rounded = f"{digits} \\times 10^{{{int(power)}}}" if power else digits
        return f"$\\displaystyle {self.exact.latex() if self.exact else ''} \\approx {rounded}$"


@dataclass(frozen=True, kw_only=True)
class ExpansionTerm:
    """The mean has the term coefficient / n^order when n is in `n_class`."""

    order: int
    n_class: str
    """Either "all", or a class such as "1 mod 2"."""
    coefficient: ClosedForm


def _closed_form(exact: ClosedForm | Fraction | int) -> ClosedForm:
    return exact if isinstance(exact, ClosedForm) else ClosedForm([(exact, 0)])


def limit(
    piece: str,
    *,
    k: SupportsIndex | None = None,
    d: Ratio | None = None,
    digits: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Limit:
    """Give the limit of the mean as n grows, at density d.

    Without `digits` the decimal has 20, or as many as are in reach.

    >>> print(limit("line-bishop", k=3).exact)
    -2/3*exp(-3) + 3*exp(-4) - 1/3*exp(-6)
    """
    row = tabulate("limit", [one_piece(piece)], scalars(d=d, k=k, digits=digits) | known(options, Options))[0]
    return Limit(exact=None if row["exact"] is None else _closed_form(row["exact"]), decimal=row["decimal"])


def expansion(
    piece: str,
    *,
    terms: SupportsIndex,
    k: SupportsIndex | None = None,
    d: Ratio | None = None,
    **options: Unpack[Options],
) -> list[ExpansionTerm]:
    """Expand the mean through 1/n^terms, for rooks and line pieces. Order 0 is the limit.

    >>> print(expansion("bishop", terms=1)[1].coefficient)
    7*exp(-1) - 20*exp(-2)
    """
    rows = tabulate("limit", [one_piece(piece)], scalars(d=d, k=k, terms=terms) | known(options, Options))
    return [
        ExpansionTerm(order=row["order"], n_class=row["n_class"], coefficient=_closed_form(row["exact"]))
        for row in rows
    ]


def converge(
    piece: str,
    *,
    n: Iterable[SupportsIndex] | None = None,
    k: SupportsIndex | None = None,
    d: Ratio | None = None,
    digits: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Table:
    """Set the mean at each side n against its limit. Without `n`, pick sides that extrapolate well.

    The columns `rate` and `extrapolated` are estimates; all other digits are proven.

    >>> converge("rook", n=[10, 100], digits=5).column("limit")
    [Decimal('0.13534'), Decimal('0.13534')]
    """
    sides = n if n is None or isinstance(n, range) else [whole("n", side) for side in n]
    asked = scalars(d=d, k=k, digits=digits) | known(options, Options) | {"n": sides}
    return tabulate("converge", [one_piece(piece)], asked)
