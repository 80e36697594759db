"""Pieces that a Python function defines."""

import itertools
import re
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

import safesquares as ss


def knight(step):
    return step[-2:] == (1, 2) and not any(step[:-2])


def leaper(step):
    return step == (2, 5)


def queen(step):
    return len(set(step) - {0}) == 1 and sum(x > 0 for x in step) <= 2


@pytest.mark.parametrize(("function", "name"), [(knight, "knight"), (queen, "queen")])
def test_a_predicate_gives_what_the_named_piece_does(function, name):
    assert ss.census(function, n=4, k=3) == ss.census(name, n=4, k=3)
    for ask in (ss.mean, ss.variance, ss.distribution):
        assert ask(function, n=(4, 5), p=3) == ask(name, n=(4, 5), p=3)
    counts = [ss.search("peaceful", piece, n=5, p=3).placements for piece in (function, name)]
    assert counts[0] == counts[1]


def bishop(step):
    return step[0] == step[-1]


ON_A_TORUS = [
    ("census", {}),
    ("census", {"cell": "a1"}),
    ("mean", {"p": 2}),
    ("variance", {"p": 2}),
    ("distribution", {"p": 2}),
    ("simulate", {"p": 2, "trials": 20}),
    ("place", {"at": "a1,c4"}),
    ("search safest", {"p": 2}),
    ("search peaceful", {"p": 2}),
    ("search peaceful", {"most": True}),
    ("search dominating", {}),
    ("value attackers-total", {}),
    ("value peaceful", {"p": "any"}),
]


def methods_of(command):
    with pytest.raises(ss.InputError, match="auto") as refusal:
        ss.table(command, method="?")
    return re.findall(r"[\w-]+", str(refusal.value).partition("auto")[2].replace(" or ", " "))


@pytest.mark.parametrize(("words", "options"), ON_A_TORUS)
def test_on_a_torus_every_method_refuses_a_bare_function_and_winds_one_with_a_reach(words, options):
    command, *rest = words.split()

    def answer(piece, n, method="auto"):
        rows = ss.table(command, *rest, piece, n=[n], torus=True, method=method, **options)
        return [{name: row[name] for name in row.keys() - {"piece", "witness"}} for row in rows]

    with pytest.raises(ss.InputError, match="needs a reach"):
        answer(knight, (3, 5))
    pieces = {"bishop": (bishop, 7), "queen": (queen, 7), "knight": (knight, 2), "leaper:2:5": (leaper, 5)}
    answered = set()
    for method in ["auto", *methods_of(command)]:
        with pytest.raises(ss.InputError):
            answer(knight, (3, 5), method)
        for (name, (function, reach)), n in itertools.product(pieces.items(), [(3, 5), (3, 4), (4, 4)]):
            try:
                wound = answer(ss.Predicate(function, reach=reach), n, method)
            except ss.InputError as refusal:
                assert "method" in str(refusal)  # noqa: PT017 - only some methods apply
                continue
            assert wound == answer(name, n), (name, n, method)
            answered.add(method)
    assert {"auto", "definition"} <= answered


def test_a_reach_bounds_the_moves_and_is_in_the_label():
    assert ss.mean(ss.Predicate(bishop, reach=7), n=(3, 5), p=2, torus=True) == Fraction(0)
    assert ss.census(ss.Predicate(bishop, reach=2), n=8) == ss.census("ferz+alfil", n=8)
    rows = ss.table("mean", [ss.Predicate(bishop, reach=1), "ferz"], n=4, p=2)
    assert rows.column("piece") == ["predicate:bishop:reach-1", "ferz"]
    for reach, error in [(0, ss.InputError), (True, TypeError), (2.0, TypeError), (None, TypeError)]:
        with pytest.raises(error, match="reach"):
            ss.census(ss.Predicate(bishop, reach=reach), n=3)


@pytest.mark.parametrize("threads", [1, None])
def test_a_predicate_runs_on_the_thread_that_called(threads):
    def ask():
        # A connection raises on any other thread.
        database = sqlite3.connect(":memory:")
        seen = set()

        def piece(step):
            seen.add(threading.get_ident())
            return database.execute("select ? = ?", step).fetchone()[0]

        rows = ss.table("variance", piece, n=range(2, 16), p=2, threads=threads)
        database.close()
        assert seen == {threading.get_ident()}
        assert rows.column("exact") == ss.table("variance", "bishop", n=range(2, 16), p=2).column("exact")

    ask()
    with ThreadPoolExecutor(1) as pool:
        pool.submit(ask).result()


def test_a_predicate_may_call_the_module():
    def piece(step):
        return ss.place("knight", n=5, at=[(1, 1), (1 + step[0], 1 + step[1])]).peaceful is False

    assert ss.census(piece, n=5) == ss.census("knight", n=5)


def test_a_table_mixes_predicates_with_names_and_marks_them():
    rows = ss.table("mean", [queen, "queen", lambda step: step == (0, 1)], n=4, p=2)
    assert rows.column("piece") == ["predicate:queen", "line-queen", "predicate"]
    assert rows.column("exact") == [ss.mean(name, n=4, p=2) for name in ("queen", "queen", "wazir")]


def test_an_exception_in_a_predicate_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        ss.table("mean", lambda step: 1 // step[0], n=range(2, 40), p=1)


def test_what_needs_the_shape_of_a_piece_is_refused():
    with pytest.raises(ss.InputError, match="no default number"):
        ss.mean(queen, n=4)
    with pytest.raises(ss.InputError):
        ss.limit(queen)


@pytest.mark.parametrize("seconds_a_call", [0, 1.5])
def test_ctrl_c_ends_the_calls_and_python_exits_cleanly(seconds_a_call):
    program = f"""
import os, signal, time
import safesquares as ss
signal.signal(signal.SIGINT, signal.default_int_handler)
calls = []
def piece(step):
    calls.append(step)
    if len(calls) == 10:
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep({seconds_a_call})
    return False
try:
    ss.census(piece, n=4000, threads=1)
except KeyboardInterrupt:
    before = len(calls)
    time.sleep(0.1)
    print(len(calls) - before)
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "0\n", "")
