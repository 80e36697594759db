"""The program's tables: running a command, showing its rows in a notebook, and pickling them."""

import base64
import html
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Protocol, Self, SupportsIndex, TypeAlias, Unpack, overload

from safesquares import _native
from safesquares._arguments import Control, Ratio, Word, Words, known, listed, request
from safesquares._closed_form import ClosedForm
from safesquares._values import Echo, FormulaText, InputError, coprime_fraction

Value: TypeAlias = int | Fraction | Decimal | ClosedForm | str | None
Row: TypeAlias = dict[str, Any]
Outcome: TypeAlias = Literal["done", "undecided", "failed"]
Format: TypeAlias = Literal["text", "csv", "json", "markdown", "latex", "gp", "bfile"]

_WORSENING: tuple[Outcome, ...] = ("done", "undecided", "failed")
_FRACTION_COLUMNS = ("a", "d", "exact", "probability", "cumulative")
_ROWS_IN_A_NOTEBOOK = 60
_CHARACTERS_IN_A_NOTEBOOK = 60
_TEXT_IN_A_NOTEBOOK = 1000
_MEDIA_TYPES = {".png": "image/png", ".svg": "image/svg+xml"}


def _stored(value: Value) -> object:
    # Unpickling a Fraction would reduce it again, in quadratic time.
    if isinstance(value, Fraction):
        return "fraction", value.numerator, value.denominator
    if isinstance(value, Echo | FormulaText):
        return "echo" if isinstance(value, Echo) else "formula", str(value)
    return value


def _restored(stored: Value | tuple[Any, ...]) -> Value:
    if not isinstance(stored, tuple):
        return stored
    kind, *parts = stored
    if kind == "fraction":
        return coprime_fraction(*parts)
    return FormulaText(*parts) if kind == "formula" else Echo(*parts)


def _shortened(value: Value) -> Value:
    """Cut the middle out of a long whole number or fraction, and out of the witness of a huge board."""
    text = _native.field_text(value)
    longest = _CHARACTERS_IN_A_NOTEBOOK if isinstance(value, int | Fraction) else _TEXT_IN_A_NOTEBOOK
    if len(text) <= longest or isinstance(value, Decimal | ClosedForm | FormulaText):
        return value
    return f"{text[:20]}...{text[-20:]} ({len(text)} characters)"


def _picture_html(path: Path) -> str:
    """Embed a picture, so that a saved notebook keeps it. Browsers embed no PDF."""
    media_type = _MEDIA_TYPES.get(path.suffix.lower())
    if media_type is None or not path.is_file():
        return ""
    return (
        f'<img alt="the plot" src="data:{media_type};base64,{base64.b64encode(path.read_bytes()).decode()}">'
    )


class _Printer(Protocol):
    """The part of IPython's printer that a table uses."""

    def text(self, text: str, /) -> None: ...


class Table(Sequence[Row]):
    """A sequence of rows, each a dict from column to value.

    A value is an `int`, a `Fraction`, a `Decimal`, a `ClosedForm`, a `str`, or None where the program
    leaves the field empty. Tables come from `table`; they slice, compare and pickle.
    A table is false if it is empty, or if a claim failed or is undecided.
    """

    def __init__(
        self,
        columns: Iterable[str],
        rows: Iterable[tuple[Value, ...]] = (),
        notes: Iterable[str] = (),
        outcome: Outcome = "done",
        drawings: Iterable[str] = (),
    ) -> None:
        """Keep rows that have a value for each column, and maybe lines that illustrate each in text."""
        self._rows = list(rows)
        self._drawings = list(drawings) or [""] * len(self._rows)
        # A row whose drawing is a board has that board here too, for notebooks.
        self._diagrams: list[_native.Diagram | None] = [None] * len(self._rows)
        self._picture = ""
        self.columns = tuple(listed("columns", columns))
        """The names, in order."""
        self.notes = tuple(notes)
        """What the program would write to stderr."""
        self.outcome = outcome
        """The worst that became of the request's claims; "done" if all hold, or there were none."""

    def _with_diagrams(self, diagrams: Iterable[_native.Diagram | None]) -> Self:
        self._diagrams = list(diagrams)
        return self

    @classmethod
    def concat(cls, parts: Iterable["Table"]) -> Self:
        """Join tables that have the same columns, in order."""
        tables = listed("parts", parts)
        if len({part.columns for part in tables}) != 1:
            raise InputError("concat needs one table or more, all with the same columns")
        return cls(
            tables[0].columns,
            (row for part in tables for row in part._rows),
            dict.fromkeys(note for part in tables for note in part.notes),
            max((part.outcome for part in tables), key=_WORSENING.index),
            (drawing for part in tables for drawing in part._drawings),
        )._with_diagrams(diagram for part in tables for diagram in part._diagrams)

    def column(self, name: str) -> list[Any]:
        """List one column's values."""
        if name not in self.columns:
            raise InputError(f"the table has no column {name!r}; it has {', '.join(self.columns)}")
        place = self.columns.index(name)
        return [row[place] for row in self._rows]

    def format(self, name: Format = "text") -> str:
        """Write the table as the program's `--format` does."""
        return _native.write(self.columns, self._rows, self._drawings, name)

    def __bool__(self) -> bool:
        return self.outcome == "done" and bool(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return (dict(zip(self.columns, row, strict=True)) for row in self._rows)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Row | Self:
        if isinstance(index, slice):
            return type(self)(
                self.columns, self._rows[index], self.notes, self.outcome, self._drawings[index]
            )._with_diagrams(self._diagrams[index])
        return dict(zip(self.columns, self._rows[index], strict=True))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return NotImplemented
        return self.columns == other.columns and self._rows == other._rows

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return self.format().rstrip("\n")

    def _preview(self) -> tuple["Table", str]:
        """Give what a notebook shows, and a sentence on the rows that it leaves out."""
        shown = self[:_ROWS_IN_A_NOTEBOOK]
        shown._rows = [tuple(map(_shortened, row)) for row in shown._rows]
        if len(shown) == len(self):
            return shown, ""
        # The rows that failed may all be among those left out.
        outcome = "" if self.outcome == "done" else f" The outcome of all is {self.outcome}."
        return shown, f"The first {len(shown)} of {len(self)} rows.{outcome}"

    # A notebook stores this text beside the HTML.
    def _repr_pretty_(self, printer: _Printer, _cycle: bool) -> None:
        shown, rest = self._preview()
        printer.text(f"{shown!r}\n{rest}".rstrip("\n"))

    def _repr_html_(self) -> str:
        def line(tag: str, texts: Iterable[str]) -> str:
            return "<tr>" + "".join(f"<{tag}>{html.escape(text)}</{tag}>" for text in texts) + "</tr>"

        shown, rest = self._preview()
        body = ""
        for row, drawing, diagram in zip(shown._rows, shown._drawings, shown._diagrams, strict=True):
            body += line("td", map(_native.field_text, row))
            if drawing:
                picture = diagram.svg() if diagram else f"<pre>{html.escape(drawing)}</pre>"
                body += f'<tr><td colspan="{len(row)}">{picture}</td></tr>'
        head = line("th", self.columns)
        below = f"<p>{rest}</p>" if rest else ""
        return f"{self._picture}<table><thead>{head}</thead><tbody>{body}</tbody></table>{below}"

    # Every later release must read this state, so it is plain data under keys that never change.
    def __getstate__(self) -> dict[str, Any]:
        diagrams = {
            "diagrams": [each and each.state() for each in self._diagrams],
            "wrappings": [each and each.wrapping() for each in self._diagrams],
        }
        return {
            "columns": self.columns,
            "rows": [tuple(map(_stored, row)) for row in self._rows],
            "notes": self.notes,
            "outcome": self.outcome,
            "drawings": self._drawings,
        } | (diagrams if any(self._diagrams) else {})

    def __setstate__(self, state: dict[str, Any]) -> None:
        rows = (tuple(map(_restored, row)) for row in state["rows"])
        Table.__init__(self, state["columns"], rows, state["notes"], state["outcome"], state["drawings"])
        # Up to release 1.1 a pickle held its boards only as text, and a notebook shows them so.
        if "diagrams" in state:
            wrappings = state.get("wrappings", [((), ())] * len(self))
            boards = zip(state["diagrams"], wrappings, strict=True)
            self._with_diagrams(each and _native.Diagram(each, wrapping) for each, wrapping in boards)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a table."""

    def __init__(self, table: Table | Callable[[], Table]) -> None:
        """Keep the finished rows, or a way to get them: converting millions would delay Ctrl-C."""
        super().__init__()
        self._table = table

    @cached_property
    def table(self) -> Table:
        """The finished rows. A search leaves its best so far, marked as unproven."""
        return self._table() if callable(self._table) else self._table

    def __reduce__(self) -> tuple[type[Self], tuple[Table]]:
        return type(self), (self.table,)


def _typed(command: str, column: str, value: Value) -> Value:
    """Give a value its column's type. The library hands over the simplest type that holds it."""
    if command == "limit" and column == "exact" and isinstance(value, int | Fraction):
        return ClosedForm([(value, 0)])
    return Fraction(value) if column in _FRACTION_COLUMNS and isinstance(value, int) else value


def _table_in(sink: _native.Sink, command: str) -> Table:
    columns, rows, drawings, diagrams, notes, outcome = sink.take()
    typed = (tuple(_typed(command, *field) for field in zip(columns, row, strict=True)) for row in rows)
    return Table(columns, typed, notes, _WORSENING[outcome], drawings)._with_diagrams(diagrams)


def tabulate(
    command: str, words: Iterable[Words], options: Mapping[str, object], path: Word | None = None
) -> Table:
    """Run a command, and keep its rows. With a path, also draw them."""
    sink = _native.Sink()
    try:
        sink.fill(request(command, words, options), None if path is None else os.fsencode(path))
    except KeyboardInterrupt:
        raise Interrupted(lambda: _table_in(sink, command)) from None
    return _table_in(sink, command)


def table(command: str, /, *words: Words, **options: object) -> Table:
    """Give the rows that the program would, for any command.

    Options are the program's, with `_` for `-`. A value is a number, a string as the program reads it,
    or a list, range or array of them; a box within a list is a tuple. A flag takes True.

    >>> table("mean", "queen", n=range(4, 6)).column("exact")
    [Fraction(23, 3640), Fraction(7372, 664125)]
    """
    return tabulate(command, words, options)


def plot(path: Word, command: str, /, *words: Words, **options: object) -> Table:
    """Give the same rows as `table`, and draw them with gnuplot. The extension picks SVG, PNG or PDF.

    In a notebook the table shows the picture, unless that is a PDF.
    """
    file = Path(path)
    older = file.stat() if file.exists() else None
    rows = tabulate(command, words, options, path)
    # An unfinished search that has no placement yet leaves an older picture in place.
    if file.exists() and file.stat() != older:
        rows._picture = _picture_html(file)
    return rows


class Verdicts(Table):
    """A table of verdicts, which is true only when the program would exit with 0."""

    def __bool__(self) -> bool:
        return self.outcome == "done"


def check(
    path: Word,
    *,
    tolerance: Ratio | None = None,
    set: Mapping[str, Ratio | Mapping[str, SupportsIndex | str]] | None = None,
    encoding: str | None = None,
    **options: Unpack[Control],
) -> Verdicts:
    """Recompute each row of a claims file. The result is true only if no claim fails or is undecided.

    A claimed decimal may be off by the share `tolerance` of the true value. `set` gives values for
    columns that the file lacks, as {"piece": "queen", "p": 2}. `encoding` is the file's, by ICU's
    names; by default that of its byte-order mark, or else UTF-8.
    """
    asked = known(options, Control) | {
        "tolerance": tolerance,
        "set": None if set == {} else set,
        "encoding": encoding,
    }
    return Verdicts.concat([tabulate("check", [path], asked)])


def verify(*ids: str, **options: Unpack[Control]) -> Verdicts:
    """Recompute the paper's statements, or those named. The result is true if each verdict is as recorded.

    >>> verify("eq-4.5").column("verdict")
    ['holds']
    """
    return Verdicts.concat([tabulate("verify", ids, known(options, Control))])
