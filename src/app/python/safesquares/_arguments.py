"""Turns Python's arguments into a request, spelled as the program would be given it."""

import itertools
import math
import numbers
import operator
import os
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, SupportsIndex, TypeAlias, TypedDict, TypeVar

from safesquares import _native
from safesquares._values import InputError, Predicate, Reaches, TooLargeError

Sides: TypeAlias = SupportsIndex | tuple[SupportsIndex, ...]
Ratio: TypeAlias = SupportsIndex | Fraction | numbers.Rational | Decimal | float | str
GivenCell: TypeAlias = str | Iterable[SupportsIndex]
"""Coordinates from 1, or a chess square."""
Word: TypeAlias = str | os.PathLike[str]

Piece: TypeAlias = str | Reaches | Predicate
Pieces: TypeAlias = Piece | Mapping[str, SupportsIndex | str]
"""One piece, or an army as a count for each kind."""
Words: TypeAlias = Word | Pieces | Iterable[Piece]
"""What stands in a command's positional place: a word, a path, or pieces."""
_Item = TypeVar("_Item")

_MAX_VALUES = 1_000_000
# The options that may be fractions. All other numbers are integers.
_RATIOS = ("a", "d", "coin", "tolerance", "time_limit")
# No answer depends on the last digits of these, so any float will do.
_APPROXIMATE = ("tolerance", "time_limit")
_BOXES = ("n", "shape")
# These iterate as integers, so b"8" would mean 56.
_BYTES = bytes | bytearray | memoryview
# What the help calls the value of each option, as LIST or CELL. A flag has none.
_FORMS = {option: form for options in _native.options().values() for option, form in options.items()}


class Control(TypedDict, total=False):
    """How a job may use the machine. No setting changes an answer."""

    threads: SupportsIndex | None
    method: str
    max_memory: SupportsIndex | str | None
    force: bool


class Geometry(Control, total=False):
    """How a board differs from a whole box."""

    torus: bool
    wrap: SupportsIndex | Iterable[SupportsIndex] | str | None
    """The axes that wrap, from 1."""
    without: str | Iterable[GivenCell] | None
    where: str | None
    """The condition that the kept cells meet, as "x+y<=n+1"."""


class BoardOptions(Geometry, total=False):
    """The options of every question about attackers."""

    own_cell: Literal["unsafe", "ignored"]


class Options(BoardOptions, total=False):
    """The options of every question about random pieces."""

    placement: Literal["distinct", "independent"]
    blocking: bool
    coin: Ratio | None


def _is_bool(value: object) -> bool:
    is_numpys = getattr(getattr(value, "dtype", None), "kind", "") == "b" and getattr(value, "ndim", 1) == 0
    return isinstance(value, bool) or is_numpys


def flag(name: str, value: object) -> bool:
    """Take True or False, and nothing that merely has a truth value."""
    if not _is_bool(value):
        raise TypeError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def whole(name: str, value: object) -> int:
    """Take any integer, NumPy's and Sage's among them."""
    if _is_bool(value):
        raise TypeError(f"{name} must be an integer, not bool")
    try:
        return operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        hint = "; table() takes several values" if isinstance(value, list | range) else ""
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}{hint}") from None


def listed(name: str, values: Iterable[_Item]) -> list[_Item]:
    """Take the items of an iterable, which may be endless."""
    items = list(itertools.islice(values, _MAX_VALUES + 1))
    if len(items) > _MAX_VALUES:
        raise TooLargeError(f"{name} has more than {_MAX_VALUES} values; give fewer")
    return items


def in_order(name: str, values: _Item) -> _Item:
    """Refuse a set where the order of the items has a meaning."""
    if isinstance(values, set | frozenset):
        raise TypeError(f"{name} must be a list or a tuple, since a set has no order")
    return values


def integers(name: str, values: Iterable[SupportsIndex]) -> list[int]:
    """Take several integers."""
    if _is_one_value(values):
        raise TypeError(f"{name} must be a list of integers, as [2, 3], not {type(values).__name__}")
    return [whole(f"each item of {name}", value) for value in listed(name, values)]


def _is_float(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational)


def _reliable_digits(value: object) -> int:
    """Say how many digits a float's type keeps. NumPy has narrow types."""
    return {2: 2, 4: 6}.get(getattr(value, "itemsize", 8), 15)


def _short_decimal(name: str, value: object) -> Fraction:
    """Read a float as it prints, unless that looks like the rounding of another number."""
    shown = Decimal(str(value))
    digits = "".join(map(str, shown.as_tuple().digits)).rstrip("0")
    if len(digits) > _reliable_digits(value) * 4 // 5:
        raise TypeError(
            f"{name} is the float {value!s}, which may have been rounded; give it exactly, as Fraction(1, 3)"
        )
    return _native.evaluate(str(value))


def _spell_float_claim(value: Any) -> str:  # noqa: ANN401 - any kind of float
    """Drop the digits that a float shows but does not keep."""
    shown = Decimal(str(value))
    kept = _reliable_digits(value)
    if len(shown.as_tuple().digits) <= kept or not shown.is_finite():
        return str(value)
    power = shown.adjusted() + 1 - kept
    # A claim holds for values from half a unit below it to one above. Aiming at the middle of that
    # range leaves room on both sides for the float's own error, which plain rounding would not.
    units = math.floor(abs(Fraction(shown)) / Fraction(10) ** power + Fraction(1, 4))
    return f"{'-' if shown < 0 else ''}{units}e{power}"


def rational(name: str, value: object) -> Fraction:
    """Take any rational number. A float must be a short decimal, so 0.1 is 1/10 and 1/3 is refused."""
    if _is_bool(value):
        raise TypeError(f"{name} must be a rational number, not bool")
    if isinstance(value, numbers.Rational):
        # In Sage the parts are methods.
        parts: tuple[object, object] = (value.numerator, value.denominator)
        top, bottom = (whole(name, part() if callable(part) else part) for part in parts)
        return Fraction(top, bottom)
    if isinstance(value, str):
        return _native.evaluate(value)
    if isinstance(value, numbers.Real | Decimal):
        if not math.isfinite(value):
            raise InputError(f"{name} is {value}; give a finite number")
        as_printed = isinstance(value, Decimal) or name in _APPROXIMATE
        return _native.evaluate(str(value)) if as_printed else _short_decimal(name, value)
    if isinstance(value, SupportsIndex):
        return Fraction(whole(name, value))
    raise TypeError(f"{name} must be a rational number, not {type(value).__name__}")


def _spell_number(name: str, value: object) -> str:
    number = whole(name, value) if _is_float(value) and name not in _RATIOS else rational(name, value)
    top = _native.integer_text(number.numerator)
    return top if number.denominator == 1 else f"{top}/{_native.integer_text(number.denominator)}"


def _spell_box(sides: tuple[object, ...], name: str = "n") -> str:
    if len(sides) <= 1:
        raise InputError(f"{name} is a box of {len(sides)} sides; a box has 2 or more")
    return "x".join(_native.integer_text(whole("a side", side)) for side in sides)


def _spell_one(name: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if name in _BOXES and isinstance(value, tuple):
        return _spell_box(value, name)
    if _is_bool(value) or isinstance(value, Mapping | _BYTES):
        raise TypeError(f"{name} must be a number or a string, not {type(value).__name__}")
    return _spell_number(name, value)


def _spell_army(army: Mapping[str, object]) -> str:
    if not army:
        raise InputError("the army is empty; give one kind or more")
    if not all(isinstance(kind, str) for kind in army):
        raise TypeError("the kinds of an army are given by name; a function can only stand alone")
    return ",".join(f"{kind}={_spell_one('a count', count)}" for kind, count in army.items())


def _is_one_value(value: object) -> bool:
    # An array of no dimensions claims to be iterable, and iterating over a mapping would drop its values.
    several = isinstance(value, Iterable) and getattr(value, "ndim", 1) != 0
    return isinstance(value, str | _BYTES | numbers.Number | Mapping) or not several


def _spell_claim(name: str, value: object) -> str:
    if _is_float(value):
        return _spell_float_claim(value)
    if isinstance(value, numbers.Rational | Mapping | _BYTES) or _is_bool(value):
        return _spell_one(name, value)
    if isinstance(value, Collection) and not _is_one_value(value):
        raise TypeError(f"{name} must be one value, not {type(value).__name__}; it may be a formula in n")
    # A decimal claims only the digits that it shows, and a closed form prints as the program reads it.
    return str(value)


def _spell_items(name: str, values: Iterable[object], separator: str = ",") -> str:
    spelled = [_spell_one(name, item) for item in listed(name, values)]
    if not spelled:
        raise InputError(f"{name} is empty; give one value or more")
    return separator.join(spelled)


def _spell_list(name: str, value: Iterable[object]) -> str:
    if name in _BOXES and isinstance(value, tuple):
        raise TypeError(
            f"a tuple for {name} could mean two things: write [(8, 10)] for a box, or [8, 10] for two boards"
        )
    if isinstance(value, range) and value and value.step > 0:
        first, last, step = map(_native.integer_text, (value[0], value[-1], value.step))
        return f"{first}..{last}:{step}"
    # Without the space, [0, 5] could be read as a decimal.
    return _spell_items(name, value, ", ")


def _spell_setting(column: str, value: object) -> str:
    form = _FORMS.get(column.replace("_", "-"), "LIST")
    if not form and _is_bool(value):
        return f"{column}={'yes' if value else 'no'}"
    return f"{column}={_spell(column, form, value)}"


def _spell(name: str, form: str, value: Any) -> str:  # noqa: ANN401 - anything iterable or numeric
    """Spell a value for an option whose help calls it `form`."""
    if isinstance(value, Mapping) and name in ("army", "piece"):
        return _spell_army(value)
    if isinstance(value, Mapping) and name == "set":
        return "\n".join(
            _spell_setting(one_word("a column", column), field) for column, field in value.items()
        )
    if name == "expect":
        return _spell_claim(name, value)
    if form == "CELLS":
        return several_cells(name, in_order(name, value) if name == "at" else value) or "none"
    if _is_one_value(value):
        return one_word(name, value) if form == "CONDITION" else _spell_one(name, value)
    if form == "LIST":
        return _spell_list(name, value)
    if form in ("CELL", "A,B", "AXES"):
        return _spell_items(name, value if form == "AXES" else in_order(name, value))
    if form.endswith("..."):
        return _spell_items(name, value, "\n")
    raise TypeError(f"{name} must be one value, not {type(value).__name__}")


def _add_predicate(result: _native.Request, piece: Reaches | Predicate) -> None:
    function = piece.function if isinstance(piece, Predicate) else piece
    if not callable(function):
        raise TypeError(f"a piece is a name or a function, not {type(function).__name__}")
    reach = whole("reach", piece.reach) if isinstance(piece, Predicate) else None
    # The prefix keeps a function called queen from passing for the queen.
    name = str(getattr(function, "__name__", ""))
    label = f"predicate:{name}" if name.isidentifier() else "predicate"
    result.add_predicate(label if reach is None else f"{label}:reach-{reach}", function, reach)


def _add_pieces(result: _native.Request, pieces: list[Piece]) -> None:
    names = [piece for piece in pieces if isinstance(piece, str)]
    if len(pieces) > 1 and any("=" in name for name in names):
        raise InputError("a list of pieces cannot hold an army; a table takes one, as {'rook': 2, 'king': 1}")
    if len(names) == len(pieces):
        result.add_word(os.fsencode(",".join(names)))
        return
    for piece in pieces:
        if isinstance(piece, str):
            result.add_piece(piece)
        else:
            _add_predicate(result, piece)


def _add_words(result: _native.Request, word: Words) -> None:
    if isinstance(word, str | os.PathLike):
        result.add_word(os.fsencode(word))
    elif isinstance(word, Mapping):
        result.add_word(os.fsencode(_spell_army(word)))
    elif isinstance(word, Predicate) or callable(word):
        _add_predicate(result, word)
    elif _is_one_value(word):
        raise TypeError(f"{word!r} is not a piece, a list of pieces or a path; give numbers by name, as n=8")
    else:
        _add_pieces(result, listed("the list of pieces", word))


def request(command: str, words: Iterable[Words], options: Mapping[str, object]) -> _native.Request:
    """Spell a request whose options may be lists."""
    result = _native.Request(command)
    for word in words:
        _add_words(result, word)
    given = {name: value for name, value in options.items() if value is not None}
    # A loop over the sets of axes starts with the empty one.
    if isinstance(axes := given.get("wrap"), list | tuple | set | frozenset | range) and not axes:
        del given["wrap"]
    for name, value in given.items():
        option = name.replace("_", "-")
        if option != name and option in given:
            raise TypeError(f"{name} is given twice, also as {option!r}")
        if form := _native.option_value(command, option):
            result.set(option, _spell(option.replace("-", "_"), form, value))
        elif flag(name, value):
            result.set(option, "")
    return result


def one_piece(piece: Pieces) -> Piece:
    """Refuse a list of pieces, and anything else that is not one piece or one army."""
    if isinstance(piece, Mapping):
        return _spell_army(piece)
    if isinstance(piece, Predicate) or callable(piece):
        return piece
    if not isinstance(piece, str):
        kind = type(piece).__name__
        raise TypeError(f"piece must be a str or a function, not {kind}; table() takes several pieces")
    if ("," in piece and "=" not in piece) or piece.strip().lower() == "all":
        raise InputError(f"{piece!r} names several pieces; give one, or use table()")
    return piece


def one_word(name: str, word: object) -> str:
    """Take a name, such as a goal or a quantity."""
    if not isinstance(word, str):
        raise TypeError(f"{name} must be a str, not {type(word).__name__}")
    return word


def one_shape(shape: Iterable[SupportsIndex] | None) -> str | None:
    """Spell the proportions of a box."""
    return None if shape is None else _spell_box(tuple(integers("shape", in_order("shape", shape))), "shape")


def one_cell(cell: GivenCell, name: str = "cell") -> str:
    """Spell a cell."""
    if not isinstance(cell, str):
        cell = " ".join(map(_native.integer_text, integers(name, in_order(name, cell))))
    if not cell.strip():
        raise InputError(f"{name} is empty; give its coordinates, or a chess square")
    return cell


def several_cells(name: str, cells: str | Iterable[GivenCell] | None) -> str | None:
    """Spell a list of cells, unless it is empty."""
    if cells is None or isinstance(cells, str):
        return cells or None
    if _is_one_value(cells):
        raise TypeError(f"{name} must be a list of cells, as ['a1', (2, 3)], not {type(cells).__name__}")
    return ";".join(one_cell(cell, f"a cell of {name}") for cell in listed(name, cells)) or None


def any_or_whole(p: SupportsIndex | str | None) -> str | int | None:
    """Take a number of pieces that may be "any"."""
    return p if p is None or (isinstance(p, str) and p == "any") else whole("p", p)


def known(options: Mapping[str, object], kind: type) -> dict[str, object]:
    """Refuse keywords that are not in one of the option sets, as Python would."""
    for name in options.keys() - kind.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    return dict(options)


def scalars(
    n: Sides | None = None, d: Ratio | None = None, **counts: SupportsIndex | None
) -> dict[str, object]:
    """Check that each argument is one value."""
    checked: dict[str, object] = {
        name: whole(name, value) for name, value in counts.items() if value is not None
    }
    if n is not None:
        checked["n"] = _spell_box(n) if isinstance(n, tuple) else whole("n", n)
    if d is not None:
        # Only the program knows k. The brackets keep it from reading a list.
        checked["d"] = f"({d})" if isinstance(d, str) and "k" in d else rational("d", d)
    return checked
