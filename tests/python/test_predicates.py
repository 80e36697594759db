import subprocess
import sys

import pytest

import safesquares as ss


def knight(step):
    return step[-2:] == (1, 2) and not any(step[:-2])


def queen(step):
    return len(set(step) - {0}) == 1 and sum(x > 0 for x in step) <= 2


@pytest.mark.parametrize(("function", "name"), [(knight, "knight"), (queen, "queen")])
def test_a_predicate_gives_what_the_named_piece_does(function, name):
    assert ss.census(function, n=4, k=3) == ss.census(name, n=4, k=3)
    for ask in (ss.mean, ss.variance, ss.distribution):
        assert ask(function, n=(4, 5), p=3) == ask(name, n=(4, 5), p=3)
    assert ss.mean(function, n=5, p=2, torus=True) == ss.mean(name, n=5, p=2, torus=True)
    counts = [ss.search("peaceful", piece, n=5, p=3).placements for piece in (function, name)]
    assert counts[0] == counts[1]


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
