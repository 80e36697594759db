"""Boards and pictures for notebooks."""

import base64
import html
from pathlib import Path

_CELL = 24
_MOST_WIDTH = 720
_SAFE, _ATTACKED = "#cdeccd", "#d9d9d9"
_MEDIA_TYPES = {".png": "image/png", ".svg": "image/svg+xml"}


def _board_line(line: str, top: int) -> str:
    """Draw a rank of each panel, or their titles. Text gives a cell two characters."""
    shapes = ""
    for index, sign in enumerate(line):
        left = index * _CELL // 2
        if line.startswith("("):
            if sign == "(":
                title = html.escape(line[index:].split(maxsplit=1)[0])
                shapes += f'<text x="{left}" y="{top + 18}" font-size="13" fill="currentColor">{title}</text>'
        elif sign != " ":
            fill = _SAFE if sign == "@" or sign.islower() else _ATTACKED
            shapes += f'<rect x="{left}" y="{top}" width="{_CELL - 1}" height="{_CELL - 1}" fill="{fill}"/>'
            if sign in "#@":
                shapes += f'<circle cx="{left + 11.5}" cy="{top + 11.5}" r="8" fill="#222"/>'
            elif sign not in ".o":
                place = f'x="{left + 11.5}" y="{top + 17}" text-anchor="middle"'
                shapes += f'<text {place} font-size="16" fill="#222">{sign.upper()}</text>'
    return shapes


def board_html(drawing: str) -> str:
    """Turn the library's text diagram of a placement into SVG. Safe cells are green."""
    *lines, legend = drawing.rstrip("\n").split("\n")
    if not lines or ". attacked, o safe" not in legend:
        return f"<pre>{html.escape(drawing)}</pre>"
    width, height = (max(map(len, lines)) + 1) * _CELL // 2, len(lines) * _CELL
    shapes = "".join(_board_line(line, number * _CELL) for number, line in enumerate(lines))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{min(width, _MOST_WIDTH)}" role="img"><title>Safe cells are green.</title>{shapes}</svg>'
    )


def picture_html(path: Path) -> str:
    """Embed a picture, so that a saved notebook keeps it. Browsers embed no PDF."""
    media_type = _MEDIA_TYPES.get(path.suffix.lower())
    if media_type is None or not path.is_file():
        return ""
    return (
        f'<img alt="the plot" src="data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}">'
    )
