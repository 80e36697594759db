"""Sums of rational multiples of powers of e."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, SupportsIndex

from safesquares import _native
from safesquares._arguments import Ratio, in_order, listed, rational, whole

if TYPE_CHECKING:
    import sympy


class Term(NamedTuple):
    """The number coefficient * exp(exponent)."""

    coefficient: Fraction
    exponent: Fraction

    # Pickles name nothing private.
    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)


@dataclass(frozen=True, init=False, repr=False, eq=False)
class ClosedForm:
    """A finite sum of terms c * exp(x), with c and x rational.

    By the Lindemann-Weierstrass theorem two such sums have the same value only if they have the same
    terms, so `==` compares values exactly, with plain numbers too. `str` gives a form that GP, Sage and
    SymPy read.
    """

    terms: tuple[Term, ...]
    """By descending exponent; no coefficient is zero."""

    def __init__(self, terms: Iterable[tuple[Ratio, Ratio]] = ()) -> None:
        """Add up pairs (coefficient, exponent), in any order."""
        sums: dict[Fraction, Fraction] = {}
        for term in listed("terms", terms):
            if isinstance(terms, Mapping) or isinstance(term, str | bytes | Mapping):
                raise TypeError("terms must be pairs (coefficient, exponent), as [(2, -2)]")
            coefficient, exponent = in_order("a term", term)
            x = rational("exponent", exponent)
            sums[x] = sums.get(x, 0) + rational("coefficient", coefficient)
        ordered = tuple(Term(sums[x], x) for x in sorted(sums, reverse=True) if sums[x])
        object.__setattr__(self, "terms", ordered)

    def to_decimal(self, digits: SupportsIndex = _native.default_digits) -> Decimal:
        """Round to so many proven significant digits, however much the terms cancel."""
        return _native.round_closed_form(self, whole("digits", digits))

    def to_sympy(self) -> "sympy.Expr":
        """Convert to a SymPy expression, as `sympy.sympify` also does."""
        import sympy  # noqa: PLC0415 - optional

        return sympy.Add(*(sympy.Rational(c) * sympy.exp(sympy.Rational(x)) for c, x in self.terms))

    def latex(self) -> str:
        """Write it for LaTeX's math mode, as the paper does."""
        return _native.closed_form_latex(self)

    def _value(self) -> Fraction | tuple[Term, ...]:
        """Give the number if it is rational, and otherwise the terms."""
        if any(term.exponent for term in self.terms):
            return self.terms
        return self.terms[0].coefficient if self.terms else Fraction(0)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, ClosedForm):
            return self.terms == other.terms
        value = self._value()
        return value == other if isinstance(value, Fraction) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._value())

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), ([tuple(term) for term in self.terms],)

    def __float__(self) -> float:
        return float(self.to_decimal(40))

    def __str__(self) -> str:
        return _native.closed_form_text(self)

    def __repr__(self) -> str:
        return f"<ClosedForm {self}>"

    def _sympy_(self) -> "sympy.Expr":
        return self.to_sympy()

    # Sage's hooks, for SR(form) and latex(form).
    def _symbolic_(self, ring: Callable[[str], object]) -> object:
        return ring(str(self))

    def _latex_(self) -> str:
        return self.latex()

    def _repr_latex_(self) -> str:
        return f"$\\displaystyle {self.latex()}$"
