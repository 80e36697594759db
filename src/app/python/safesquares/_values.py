"""Small types that cross to and from the library: its errors, some of its values, and predicates."""

import numbers
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, SupportsIndex, TypeAlias, cast


class Error(Exception):
    """The base of the library's errors, which follow the program's exit codes. The message is one line."""


class InputError(Error, ValueError):
    """The question is malformed or has no meaning."""


class TooLargeError(Error):
    """The job would need too much memory or time."""


class IoError(Error, OSError):
    """A file could not be read or written, or a needed program is missing."""


class InternalError(Error, RuntimeError):
    """A fault in the library itself."""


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


Reaches: TypeAlias = Callable[[tuple[int, ...]], object]
"""Says whether a piece reaches a displacement, given as its absolute coordinates in ascending order."""


@dataclass(frozen=True)
class Predicate:
    """The moves that a function accepts, among those of at most `reach` cells along each axis.

    A torus needs this instead of the bare function, since moves of any length could wind round to a cell.

    >>> knight = Predicate(lambda step: step == (1, 2), reach=2)
    >>> census(knight, n=(2, 5), torus=True) == census("knight", n=(2, 5), torus=True)
    True
    """

    function: Reaches
    reach: SupportsIndex = field(kw_only=True)
