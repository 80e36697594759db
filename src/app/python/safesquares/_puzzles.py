"""The classic puzzles: tours, tilings and rectangles."""

import math
from dataclasses import dataclass, field
from typing import SupportsIndex, Unpack

from safesquares import _native
from safesquares._arguments import (
    Geometry,
    GivenCell,
    Piece,
    Sides,
    flag,
    known,
    one_cell,
    one_piece,
    one_word,
    scalars,
)
from safesquares._placements import Cells, cells_in
from safesquares._table import Row, tabulate
from safesquares._values import InputError


def _puzzle_svg(
    kind: str, sides: tuple[int, ...], parts: tuple[Cells, ...], wrap: tuple[int, ...], steps: Cells = ()
) -> str | None:
    if not any(parts) or math.prod(sides) > _native.max_diagram_cells:
        return None
    return _native.Diagram((kind, sides, parts, (), (), ()), (wrap, steps)).svg()


@dataclass(frozen=True, kw_only=True)
class Tours:
    """The tours of a board. A notebook draws the witness."""

    tours: int | None
    """A tour and its reverse count once. None unless they were counted."""
    directed: int | None
    closed: bool
    sides: tuple[int, ...]
    witness: Cells = field(repr=False)
    """The cells of one tour, in order; empty if there is none."""
    reason: str | None
    """Why there is none."""
    wrap: tuple[int, ...] = field(default=(), repr=False)
    """The axes that wrap, from 1."""
    _steps: Cells = field(default=(), compare=False, repr=False)
    """The piece's moves, which tell a picture which way round the board each one went."""

    def _repr_svg_(self) -> str | None:
        kind = "closed tour" if self.closed else "open tour"
        return _puzzle_svg(kind, self.sides, (self.witness,), self.wrap, self._steps)


@dataclass(frozen=True, kw_only=True)
class Tilings:
    """The tilings of a board. A notebook draws the witness."""

    tilings: int | None
    """None unless they were counted."""
    classes: int | None
    """Tilings up to the symmetries of the board with its holes."""
    sides: tuple[int, ...]
    witness: tuple[Cells, ...] = field(repr=False)
    """The cells of each tile of one tiling; empty if there is none."""
    reason: str | None
    """Why there is none."""
    wrap: tuple[int, ...] = field(default=(), repr=False)
    """The axes that wrap, from 1."""

    def _repr_svg_(self) -> str | None:
        return _puzzle_svg("tiling", self.sides, self.witness, self.wrap)


@dataclass(frozen=True, kw_only=True)
class Rectangles:
    """The rectangles that are made of whole cells. They are cubes and boxes, in more than two dimensions."""

    squares: int
    rectangles: int
    """The squares are among them."""


def _sides(row: Row) -> tuple[int, ...]:
    return (row["n"],) * int(row["k"]) if isinstance(row["n"], int) else tuple(map(int, row["n"].split("x")))


def _wrapped_axes(row: Row) -> tuple[int, ...]:
    if row["model"] == "torus":
        return tuple(range(1, row["k"] + 1))
    return tuple(map(int, row["model"].split(":")[1:]))


def tours(
    piece: Piece,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    open: bool | None = None,
    start: GivenCell | None = None,
    count: bool = True,
    **options: Unpack[Geometry],
) -> Tours:
    """Count the closed tours through every cell, and find one.

    With `open` they need not close. `start` is the program's `--from`: the open tours from one cell.
    A cell is its coordinates, or a chess square. Without `count` it reaches millions of cells.

    >>> tours("knight", n=6).tours
    9862
    >>> tours("knight", n=5, start="c3").witness[0]
    (3, 3)
    """
    asked = scalars(n, k=k) | known(options, Geometry) | {"open": open}
    if start is not None and open is not None and not flag("open", open):
        raise InputError("start asks for the open tours from a cell; leave out open=False")
    asked["from"] = None if start is None else one_cell(start, "start")
    asked["columns"] = "k,n,model,kind,witness" + (",tours,directed" if flag("count", count) else "")
    rows = tabulate("tours", [one_piece(piece)], asked)
    row = rows[0]
    diagram = rows._diagrams[0]
    return Tours(
        tours=row.get("tours"),
        directed=row.get("directed"),
        closed=row["kind"] == "closed",
        sides=_sides(row),
        witness=cells_in(row["witness"]),
        reason=None if row["witness"] else rows.notes[-1],
        wrap=_wrapped_axes(row),
        _steps=tuple(map(tuple, diagram.wrapping()[1])) if diagram else (),
    )


def tilings(
    tiles: str,
    *,
    n: Sides,
    k: SupportsIndex | None = None,
    repeat: bool = False,
    count: bool = True,
    **options: Unpack[Geometry],
) -> Tilings:
    """Count the tilings and their classes, and find one.

    The tiles are "domino", any number of them; or "tetrominoes", "pentominoes" or "polyominoes:M", each
    shape once unless they may `repeat`. Without `count` it reaches much larger boards.

    >>> tilings("domino", n=8).tilings
    12988816
    >>> tilings("domino", n=8, without=["a1", (8, 8)]).tilings
    0
    """
    asked = scalars(n, k=k) | known(options, Geometry) | {"repeat": repeat}
    asked["columns"] = "k,n,model,witness" + (",tilings,classes" if flag("count", count) else "")
    rows = tabulate("tilings", [one_piece(one_word("tiles", tiles))], asked)
    row = rows[0]
    return Tilings(
        tilings=row.get("tilings"),
        classes=row.get("classes"),
        sides=_sides(row),
        witness=tuple(cells_in(tile, ",") for tile in row["witness"].split(";")) if row["witness"] else (),
        reason=rows.notes[-1] if rows.notes else None,
        wrap=_wrapped_axes(row),
    )


def rectangles(*, n: Sides, k: SupportsIndex | None = None, **options: Unpack[Geometry]) -> Rectangles:
    """Count the squares and the rectangles that the lines of a board form.

    >>> rectangles(n=8)
    Rectangles(squares=204, rectangles=1296)
    """
    row = tabulate("rectangles", [], scalars(n, k=k) | known(options, Geometry))[0]
    return Rectangles(squares=row["squares"], rectangles=row["rectangles"])
