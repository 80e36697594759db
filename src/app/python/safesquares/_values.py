"""Small types for the values that the library returns."""

import numbers
from fractions import Fraction
from typing import NamedTuple, cast


class Echo(str):
    """Text that a user wrote, which writers keep from being run as a formula."""

    __slots__ = ()

    # Pickles name nothing private.
    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


class FormulaText(str):
    """A formula with explicit * and ^, which text and LaTeX set as a paper would."""

    __slots__ = ()

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


@numbers.Rational.register
class Coprime(NamedTuple):
    """The parts of a fraction in lowest terms."""

    numerator: int
    denominator: int


def coprime_fraction(numerator: int, denominator: int) -> Fraction:
    """Make a fraction without Python's quadratic gcd, which it skips for a `numbers.Rational`."""
    return Fraction(cast("numbers.Rational", Coprime(numerator, denominator)))
