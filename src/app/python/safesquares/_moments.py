"""The mean and the variance of the safe proportion."""

from decimal import Decimal
from fractions import Fraction
from typing import SupportsIndex, Unpack

from safesquares import _native
from safesquares._arguments import (
    GivenCell,
    Options,
    Pieces,
    Ratio,
    Sides,
    known,
    one_cell,
    one_piece,
    request,
    scalars,
)
from safesquares._table import tabulate


def _decimal(command: str, piece: Pieces, options: dict[str, object]) -> Decimal:
    value: Decimal = tabulate(command, [one_piece(piece)], options | {"columns": "decimal"})[0]["decimal"]
    return value


def mean(
    piece: Pieces,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    p: SupportsIndex | None = None,
    d: Ratio | None = None,
    count: bool = False,
    covered: bool = False,
    given_empty: bool = False,
    **options: Unpack[Options],
) -> Fraction:
    """Give the expected proportion of cells that p random pieces leave safe.

    With `count`, give cells instead of a proportion; with `covered`, the cells that are not safe.
    With `given_empty`, give the chance that an empty cell is safe.

    >>> mean("queen", n=8)
    Fraction(2409211, 122949038)
    >>> mean({"rook": 2, "bishop": 1, "knight": 1}, n=(4, 5), blocking=True)
    Fraction(23879, 96900)
    """
    asked = (
        scalars(n, d, k=k, p=p)
        | known(options, Options)
        | {"count": count, "covered": covered, "given_empty": given_empty}
    )
    return _native.fraction(request("mean", [one_piece(piece)], asked))


def mean_decimal(
    piece: Pieces,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    p: SupportsIndex | None = None,
    d: Ratio | None = None,
    digits: SupportsIndex = _native.default_digits,
    count: bool = False,
    covered: bool = False,
    given_empty: bool = False,
    **options: Unpack[Options],
) -> Decimal:
    """Give the mean to proven digits, also on boards whose fraction would not fit in memory.

    >>> mean_decimal("line-bishop", n=10**18, k=3, digits=25)
    Decimal('0.02092928702873779281932229')
    """
    asked = scalars(n, d, k=k, p=p, digits=digits) | known(options, Options)
    return _decimal("mean", piece, asked | {"count": count, "covered": covered, "given_empty": given_empty})


def safe_probability(
    piece: Pieces,
    *,
    cell: GivenCell,
    n: Sides,
    k: SupportsIndex | None = None,
    p: SupportsIndex | None = None,
    d: Ratio | None = None,
    **options: Unpack[Options],
) -> Fraction:
    """Give the chance that p random pieces leave one cell safe. Coordinates run from 1.

    >>> safe_probability("bishop", n=3, cell=(1, 1))
    Fraction(5, 21)
    """
    asked = scalars(n, d, k=k, p=p) | known(options, Options) | {"cell": one_cell(cell)}
    return _native.fraction(request("mean", [one_piece(piece)], asked))


def variance(
    piece: Pieces,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    p: SupportsIndex | None = None,
    d: Ratio | None = None,
    count: bool = False,
    **options: Unpack[Options],
) -> Fraction:
    """Give the variance of the safe proportion, or with `count` of the number of safe cells.

    >>> variance("rook", n=3)
    Fraction(4, 1323)
    """
    asked = scalars(n, d, k=k, p=p) | known(options, Options) | {"count": count}
    return _native.fraction(request("variance", [one_piece(piece)], asked))


def variance_decimal(
    piece: Pieces,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    p: SupportsIndex | None = None,
    d: Ratio | None = None,
    digits: SupportsIndex = _native.default_digits,
    count: bool = False,
    **options: Unpack[Options],
) -> Decimal:
    """Give the variance to proven digits, also on boards whose fraction would not fit in memory.

    >>> variance_decimal("rook", n=3, digits=6)
    Decimal('0.00302343')
    """
    asked = scalars(n, d, k=k, p=p, digits=digits) | known(options, Options)
    return _decimal("variance", piece, asked | {"count": count})
