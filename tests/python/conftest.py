"""The tests run against an installed package, or a build folder as docs/python.md shows."""

import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def root():
    return Path(__file__).parents[2]


@pytest.fixture
def program():
    """Run the program, and give its output."""
    path = os.environ.get("SAFESQUARES_PROGRAM") or Path(sys.executable).with_name("safesquares")
    return lambda words: subprocess.run(
        [path, *words.split()], capture_output=True, check=True
    ).stdout.decode()
