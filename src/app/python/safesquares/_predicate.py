"""Pieces that are defined by a function."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import SupportsIndex, TypeAlias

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
