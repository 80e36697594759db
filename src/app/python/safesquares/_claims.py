"""Claims, recomputed."""

from collections.abc import Mapping
from typing import SupportsIndex, Unpack

from safesquares._arguments import Control, Ratio, Word, known
from safesquares._table import Table, tabulate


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
