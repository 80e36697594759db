"""The GIL, Ctrl-C, and calls from several threads. The jobs that are stopped would take hours."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import safesquares as ss


def send_soon(number):
    """Signal once the job is under way. The sender can only run while the job has released the GIL."""
    start = time.process_time()

    def send():
        while time.process_time() < start + 1.5:
            time.sleep(0.05)
        os.kill(os.getpid(), number)

    threading.Thread(target=send, daemon=True).start()


@pytest.fixture(autouse=True)
def ctrl_c_raises():
    # A shell starts its background jobs with SIGINT ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_a_value_and_the_module_goes_on():
    send_soon(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        ss.variance("hyper-bishop", n=200, k=3, threads=1, force=True)
    assert ss.attackers("rook", n=8, cell=(1, 1)) == 15


def test_ctrl_c_keeps_the_finished_rows():
    send_soon(signal.SIGINT)
    with pytest.raises(ss.Interrupted) as stop:
        ss.table("variance", "hyper-bishop", n=[3, 200], k=3, threads=1, force=True)
    assert stop.value.table.column("n") == [3]


def test_ctrl_c_leaves_a_searchs_best_so_far():
    send_soon(signal.SIGINT)
    with pytest.raises(ss.Interrupted) as stop:
        ss.search("safest", "queen", n=16, threads=1, force=True)
    assert stop.value.table.column("proven") == ["no"]
    assert stop.value.table.outcome == "undecided"


def test_any_signal_handler_may_stop_a_job():
    def time_out(*_):
        raise TimeoutError

    before = signal.signal(signal.SIGUSR1, time_out)
    send_soon(signal.SIGUSR1)
    with pytest.raises(TimeoutError):
        ss.variance_decimal("hyper-bishop", n=200, k=3, threads=1, force=True)
    signal.signal(signal.SIGUSR1, before)


def test_threads_at_different_precisions_agree_with_one():
    def value(digits):
        return ss.mean_decimal("bishop", n=500, digits=digits)

    digits = range(5, 400, 13)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(value, digits)) == list(map(value, digits))


@pytest.mark.parametrize(
    "call",
    [
        'ss.mean("queen", n=8)',
        'ss.variance("hyper-bishop", n=200, k=3, force=True)',
        "ss.census(lambda step: time.sleep(0.001), n=300)",
        'ss.table("mean", "rook", n=range(2, 3000), p=1).format()',
        'ss.limit("bishop").exact.to_decimal(1000)',
    ],
)
def test_python_exits_cleanly_while_daemon_threads_call(call):
    program = f"""
import atexit, threading, time
atexit.register(lambda: print(ss.attackers("rook", n=8, cell="a1")))
import safesquares as ss
def loop():
    while True:
        {call}
class SlowToGo:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)
for _ in range(2):
    threading.Thread(target=loop, daemon=True).start()
# The threads get their turn while the interpreter is taken apart.
time.slow = SlowToGo()
time.sleep(0.2)
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "15\n", "")


def test_a_forked_child_does_not_wait_for_its_parents_calls():
    program = """
import os, threading
import safesquares as ss
inside, forked = threading.Event(), threading.Event()
def piece(step):
    inside.set()
    return forked.wait()
threading.Thread(target=lambda: ss.census(piece, n=2, threads=1)).start()
inside.wait()
if os.fork():
    forked.set()
    print(os.wait()[1])
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True, timeout=120)
    assert ran.stdout == b"0\n"


def test_ctrl_c_keeps_the_rows_of_a_plot(tmp_path):
    send_soon(signal.SIGINT)
    with pytest.raises(ss.Interrupted) as stop:
        ss.plot(tmp_path / "v.svg", "variance", "hyper-bishop", n=[3, 200], k=3, threads=1, force=True)
    assert stop.value.table.column("n") == [3]
