"""Tours and tilings as SVG, which a notebook shows without gnuplot. The unit is one cell."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import TypeAlias

Cell: TypeAlias = tuple[int, ...]

_MOST_CELLS = 10_000
_MOST_NUMBERED = 999
_GOLDEN_ANGLE = 137.5


class _Page:
    """A chess diagram for each slice of a board, side by side."""

    def __init__(self, sides: Sequence[int]) -> None:
        self._files, self._ranks, *others = sides
        slices = list(itertools.product(*(range(1, side + 1) for side in others)))
        self._slices = {rest: divmod(number, 5) for number, rest in enumerate(slices)}
        self._width = min(len(slices), 5) * (self._files + 1)
        self._height = math.ceil(len(slices) / 5) * (self._ranks + 1)

    def centre(self, cell: Cell) -> tuple[int, int]:
        row, column = self._slices[cell[2:]]
        return column * (self._files + 1) + cell[0], (row + 1) * (self._ranks + 1) - cell[1]

    def squares(self, colours: Mapping[Cell, str]) -> str:
        centres = ((self.centre(cell), colour) for cell, colour in colours.items())
        return "".join(
            f'<rect x="{x - 0.5}" y="{y - 0.5}" width="1" height="1" fill="{colour}"'
            ' shape-rendering="crispEdges"/>'
            for (x, y), colour in centres
        )

    def outline(self, cells: Sequence[Cell]) -> str:
        centres = set(map(self.centre, cells))
        path = ""
        for (x, y), step in itertools.product(sorted(centres), (-1, 1)):
            if (x + step, y) not in centres:
                path += f"M{x + step / 2} {y - 0.5}v1"
            if (x, y + step) not in centres:
                path += f"M{x - 0.5} {y + step / 2}h1"
        return _lines(path, "#333333")

    def svg(self, body: str) -> str:
        scale = min(44, 800 / max(self._width, self._height))
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {self._width} {self._height}" '
            f'width="{scale * self._width:.0f}" height="{scale * self._height:.0f}">{body}</svg>'
        )


def _lines(path: str, colour: str) -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="0.05" stroke-linecap="round"/>'


def tour_svg(sides: Sequence[int], tour: Sequence[Cell], *, closed: bool) -> str | None:
    """Draw the path and its numbers. Only the numbers show the moves between slices."""
    if not tour or math.prod(sides) > _MOST_CELLS:
        return None
    page = _Page(sides)
    body = page.squares({cell: "#f8f1e1" if (sum(cell) - len(cell)) % 2 else "#dfcba8" for cell in tour})
    moves = itertools.pairwise([*tour, tour[0]] if closed else tour)
    path = "".join(
        "M{} {}L{} {}".format(*page.centre(a), *page.centre(b)) for a, b in moves if a[2:] == b[2:]
    )
    body += page.outline(tour) + _lines(path, "#0072b2")
    for number, (x, y) in enumerate(map(page.centre, tour if len(tour) <= _MOST_NUMBERED else ()), 1):
        body += (
            f'<circle cx="{x}" cy="{y}" r="0.3" fill="{"#fdb462" if number == 1 else "white"}"/>'
            f'<text transform="translate({x} {y + 0.11}) scale(0.02)" font-size="16" '
            f'font-family="sans-serif" text-anchor="middle" fill="black">{number}</text>'
        )
    return page.svg(body)


def tiling_svg(sides: Sequence[int], tiles: Sequence[Sequence[Cell]]) -> str | None:
    """Draw each tile in a colour of its own."""
    if not tiles or math.prod(sides) > _MOST_CELLS:
        return None
    page = _Page(sides)
    hues = {cell: round(number * _GOLDEN_ANGLE) % 360 for number, tile in enumerate(tiles) for cell in tile}
    squares = page.squares({cell: f"hsl({hue}, 65%, 75%)" for cell, hue in hues.items()})
    return page.svg(squares + "".join(map(page.outline, tiles)))
