"""Numbers for one board: attackers, the mean and the variance, and any quantity of the catalogue by name."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Literal, SupportsIndex, Unpack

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
    known,
    one_cell,
    one_piece,
    one_shape,
    one_word,
    request,
    scalars,
)
from safesquares._closed_form import ClosedForm
from safesquares._table import tabulate


def census(
    piece: Piece, *, n: Sides, k: SupportsIndex | None = None, **options: Unpack[BoardOptions]
) -> dict[int, int]:
    """Map each number of attackers, ascending, to how many cells have it.

    A cell's attackers are the cells from which a piece would make it unsafe.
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
    attacked: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Fraction:
    """Give the expected proportion of cells that p random pieces leave safe.

    With `count`, give cells instead of a proportion; with `covered`, the cells that are not safe.
    With `given_empty`, give the chance that an empty cell is safe.
    With `attacked`, give the cells that exactly so many pieces attack, so 0 is the safe ones.

    >>> mean("queen", n=8)
    Fraction(2409211, 122949038)
    >>> mean({"rook": 2, "bishop": 1, "knight": 1}, n=(4, 5), blocking=True)
    Fraction(23879, 96900)
    >>> mean("rook", n=3, p=1, where="x+y<=n+1", count=True)
    Fraction(7, 3)
    >>> mean("bishop", n=4, attacked=1)
    Fraction(6, 13)
    """
    asked = (
        scalars(n, d, k=k, p=p, attacked=attacked)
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
    attacked: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Decimal:
    """Give the mean to proven digits, also on boards whose fraction would not fit in memory.

    >>> mean_decimal("line-bishop", n=10**18, k=3, digits=25)
    Decimal('0.02092928702873779281932229')
    """
    asked = scalars(n, d, k=k, p=p, digits=digits, attacked=attacked) | known(options, Options)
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


def cover(
    piece: Piece,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    of: Literal["mean", "variance"] = "mean",
    **options: Unpack[Options],
) -> Fraction:
    """Give the expected number of pieces, added at random one by one, until no cell is safe; or its variance.

    >>> cover("queen", n=4)
    Fraction(34511, 10010)
    """
    asked = scalars(n, k=k) | known(options, Options) | {"of": of}
    return _native.fraction(request("cover", [one_piece(piece)], asked))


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
    start: GivenCell | None = None,
    attacked: SupportsIndex | None = None,
    order: SupportsIndex | None = None,
    digits: SupportsIndex | None = None,
    **options: Unpack[Options],
) -> Fraction | ClosedForm | Decimal:
    """Give a quantity that claims can name: exactly, or to proven digits where no exact form is known.

    >>> value("attackers-max", "queen", n=8)
    Fraction(28, 1)
    >>> value("cumulant-count", "rook", n=4, order=3)
    Fraction(650772, 1922375)
    >>> print(value("limit", "bishop"))
    2*exp(-2)
    >>> value("limit", "hyper-bishop", k=3, digits=5)
    Decimal('0.11584')
    """
    asked = scalars(n, d, k=k, attacked=attacked, order=order, digits=digits) | known(options, Options)
    asked |= {"p": any_or_whole(p), "shape": one_shape(shape)}
    if cell is not None:
        asked["cell"] = one_cell(cell)
    if start is not None:
        asked["from"] = one_cell(start, "start")
    row = tabulate("value", [one_word("quantity", quantity), one_piece(piece)], asked)[0]
    result: Fraction | ClosedForm | Decimal = row["decimal"] if row["exact"] is None else row["exact"]
    return result
