"""The package's examples, types and version."""

import doctest
import subprocess
import sys
import tomllib

import nbclient
import nbformat

import safesquares as ss


def test_the_examples_in_the_docstrings():
    failed, attempted = doctest.testmod(ss)
    assert failed == 0 < attempted


def test_the_examples_in_the_manual(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (root / "docs/python.md").read_text().replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


def test_there_is_one_version(root, program):
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    assert ss.__version__ == project["version"]
    assert ss.__version__ in program("--version")
    assert f"version: {ss.__version__}\n" in (root / "CITATION.cff").read_text()


def test_the_notebook_runs_and_draws(root):
    notebook = nbformat.read(root / "examples/tour.ipynb", as_version=4)
    nbclient.execute(notebook, timeout=600)
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    assert r"\frac{2}{e^{2}}" in shown[1]["text/latex"]
    assert "<svg" in shown[-1]["image/svg+xml"]


def test_a_type_checker_sees_the_types(tmp_path):
    (tmp_path / "user.py").write_text(
        'from safesquares import mean\nreveal_type(mean("queen", n=8))\nmean("queen", n=8, torus="no")\n'
    )
    run = subprocess.run(
        [sys.executable, "-m", "mypy", "user.py"], cwd=tmp_path, capture_output=True, check=False
    )
    assert b'Revealed type is "fractions.Fraction"' in run.stdout
    assert b'Argument "torus"' in run.stdout
