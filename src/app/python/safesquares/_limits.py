"""What the mean and the variance do as n grows."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, SupportsIndex, Unpack

from safesquares._arguments import Options, Pieces, Ratio, integers, known, one_piece, one_shape, scalars
from safesquares._closed_form import ClosedForm
from safesquares._table import Table, tabulate

if TYPE_CHECKING:
    import sympy


@dataclass(frozen=True, kw_only=True)
class Limit:
    """The limit of the mean, or of p times the variance."""

    exact: ClosedForm | None
    """None where no closed form is known."""
    decimal: Decimal
    lower: Decimal | None = field(default=None, compare=False, repr=False)
    """The limit rounded down, and `upper` is it rounded up."""
    upper: Decimal | None = field(default=None, compare=False, repr=False)
    start: int | None = field(default=None, repr=False)
    remainder: Decimal | None = field(default=None, repr=False)
    """For every n >= `start`, the mean is within remainder / n of the limit. None unless it was asked for."""

    def to_sympy(self) -> "sympy.Expr":
        """Give the closed form, or else an interval that holds the limit, as `sympy.sympify` also does."""
        import sympy  # noqa: PLC0415 - optional

        if self.exact is not None:
            return self.exact.to_sympy()
        # SymPy would pad a Float with false digits when asked for more.
        return sympy.AccumBounds(*map(sympy.Rational, self._bounds()))

    def _bounds(self) -> tuple[Fraction, Fraction]:
        unit = Fraction(10) ** int(self.decimal.as_tuple().exponent)
        return Fraction(self.decimal) - unit, Fraction(self.decimal) + unit

    def __float__(self) -> float:
        return float(self.decimal if self.exact is None else self.exact)

    def _sympy_(self) -> "sympy.Expr":
        return self.to_sympy()

    # Sage's hooks, for SR(limit) and latex(limit).
    def _symbolic_(self, ring: Callable[[str], object]) -> object:
        if self.exact is None:
            low, high = self._bounds()
            raise TypeError(f"this limit has no known closed form; use the interval RIF({low}, {high})")
        return self.exact._symbolic_(ring)

    def _latex_(self) -> str:
        digits, _, power = f"{self.decimal:g}".partition("e")
        rounded = f"{digits} \\times 10^{{{int(power)}}}" if power else digits
        return f"{'' if self.exact is None else self.exact.latex()} \\approx {rounded}"

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self._latex_()}$"


@dataclass(frozen=True, kw_only=True)
class ExpansionTerm:
    """The mean has the term coefficient / n^order when n is in `n_class`."""

    order: int
    n_class: str
    """Either "all", or a class such as "1 mod 2"."""
    coefficient: ClosedForm | None
    """None where no closed form is known."""
    decimal: Decimal | None = field(default=None, compare=False, repr=False)
    start: int | None = field(default=None, repr=False)
    remainder: Decimal | None = field(default=None, repr=False)
    """From `start` on, in the class, the terms up to here are off by at most remainder / n^(order + 1)."""


def _subject(
    shape: Iterable[SupportsIndex] | None, of: str, attacked: SupportsIndex | None
) -> dict[str, object]:
    """Spell one shape, and what the limit is of."""
    return scalars(attacked=attacked) | {"of": of, "shape": one_shape(shape)}


def limit(
    piece: Pieces,
    *,
    k: SupportsIndex | None = None,
    d: Ratio | None = None,
    shape: Iterable[SupportsIndex] | None = None,
    of: Literal["mean", "variance"] = "mean",
    attacked: SupportsIndex | None = None,
    digits: SupportsIndex | None = None,
    remainder: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Limit:
    """Give the limit of the mean as n grows, at density d; or with `of="variance"`, of p times the variance.

    `shape=(1, 2)` means the boxes with sides n and 2n. Leapers and kings need `d`.
    With `attacked`, the mean is of the cells that exactly so many pieces attack.
    Without `digits` the decimal has 20, or as many as are in reach.
    `remainder=2` also bounds the distance of the mean from its limit, for every n from 2 on.

    >>> print(limit("line-bishop", k=3).exact)
    -2/3*exp(-3) + 3*exp(-4) - 1/3*exp(-6)
    >>> print(limit("bishop", shape=(1, 2)).exact)
    exp(-1) - 5/4*exp(-2)
    """
    asked = scalars(d=d, k=k, digits=digits, remainder=remainder) | _subject(shape, of, attacked)
    columns = "exact,decimal,lower,upper" + ("" if remainder is None else ",from,remainder")
    row = tabulate("limit", [one_piece(piece)], asked | known(options, Options) | {"columns": columns})[0]
    return Limit(
        exact=row["exact"],
        decimal=row["decimal"],
        lower=row["lower"],
        upper=row["upper"],
        start=row.get("from"),
        remainder=row.get("remainder"),
    )


def limit_bounds(
    piece: Pieces,
    *,
    k: SupportsIndex | None = None,
    d: Ratio | None = None,
    shape: Iterable[SupportsIndex] | None = None,
    of: Literal["mean", "variance"] = "mean",
    attacked: SupportsIndex | None = None,
    digits: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> tuple[Decimal | ClosedForm, Decimal | ClosedForm]:
    """Give a proven lower and upper bound on what `limit` gives, also where its digits are out of reach.

    Hyper pieces have bounds at every k and density. A bound below exp(-10^18) is a `ClosedForm`.
    `float` rounds to nearest, and turns a tiny upper bound into 0, so compare the bounds as they are.

    >>> limit_bounds("hyper-bishop", k=20)
    (Decimal('1.113E-34986'), Decimal('1.126E-34986'))
    """
    asked = scalars(d=d, k=k, digits=digits) | _subject(shape, of, attacked) | known(options, Options)
    row = tabulate("limit", [one_piece(piece)], asked | {"columns": "lower,upper"})[0]
    return row["lower"], row["upper"]


def expansion(
    piece: Pieces,
    *,
    terms: SupportsIndex,
    k: SupportsIndex | None = None,
    d: Ratio | None = None,
    shape: Iterable[SupportsIndex] | None = None,
    attacked: SupportsIndex | None = None,
    digits: SupportsIndex | None = None,
    remainder: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> list[ExpansionTerm]:
    """Expand the mean through 1/n^terms. Order 0 is the limit. The other keywords are as in `limit`.

    >>> print(expansion("bishop", terms=1)[1].coefficient)
    7*exp(-1) - 20*exp(-2)
    """
    asked = scalars(d=d, k=k, terms=terms, digits=digits, remainder=remainder) | _subject(
        shape, "mean", attacked
    )
    return [
        ExpansionTerm(
            order=row["order"],
            n_class=row["n_class"],
            coefficient=row["exact"],
            decimal=row["decimal"],
            start=row.get("from"),
            remainder=row.get("remainder"),
        )
        for row in tabulate("limit", [one_piece(piece)], asked | known(options, Options))
    ]


def converge(
    piece: Pieces,
    *,
    n: Iterable[SupportsIndex] | None = None,
    k: SupportsIndex | None = None,
    d: Ratio | None = None,
    shape: Iterable[SupportsIndex] | None = None,
    of: Literal["mean", "variance"] = "mean",
    attacked: SupportsIndex | None = None,
    digits: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Table:
    """Set the mean at each side n against its limit. Without `n`, pick sides that extrapolate well.

    `shape`, `of` and `attacked` are as in `limit`.
    The columns `rate` and `extrapolated` are estimates; all other digits are proven.

    >>> converge("rook", n=[10, 100], digits=5).column("limit")
    [Decimal('0.13534'), Decimal('0.13534')]
    """
    sides = n if n is None or isinstance(n, range) else integers("n", n)
    asked = (
        scalars(d=d, k=k, digits=digits)
        | _subject(shape, of, attacked)
        | known(options, Options)
        | {"n": sides}
    )
    return tabulate("converge", [one_piece(piece)], asked)
