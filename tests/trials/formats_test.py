"""Gives each output format to its real reader: pdflatex, gp, Python, and gnuplot for pictures."""

import csv
import io
import json
import os
import re
import struct
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from xml.etree import ElementTree

import pytest

PROGRAM = Path(os.environ.get("SAFESQUARES_PROGRAM", "build/safesquares")).resolve()

TABLES = [
    "mean all -k 2,3 -n 1..6",
    "mean queen -n 8,100,700",
    "mean queen -n 100 -p 5000 --decimal-only --digits 90",
    "mean knight -n 1e30 -p 2 --count --digits 1",
    "mean queen+knight -n 3x4 -p 2 --by cell --own-cell ignored",
    "census hyper-bishop -k 3 -n 20 --by ring",
    "limit line-bishop -k 2,3,30 -d 1,1/2",
    "limit bishop --terms 3",
    "limit rook,bishop -d 1/3^400",
    "converge bishop -n 4..8",
    "converge bishop",
    "mean all -k 2,3 -n 2..12",
    "limit line-bishop -k 2..8",
    "variance queen -n 4",
    "distribution rook -n 12",
    "simulate queen -n 8 --trials 10",
    "search dominating queen -n 4",
    "formula peaceful queen -p 3",
    "mean --army rook=2,knight=1 -n 4 --blocking",
    "tours knight -n 5x6",
    "pieces",
    "check claims.csv",
]

# What people paste into claims, full of characters that mean something to some reader.
AWKWARD_VALUES = [
    r"\frac{1}{21}",
    r"\left(\frac{2}{e^{2}}\right)",
    "(\N{MINUS SIGN}1+9e²\N{MINUS SIGN}2e³)/3e⁶",
    "4.76%",
    "-1*2**3",
    "+1/21",
    "sum(r=1,n,r^2)",
    "+".join(["1/7"] * 40),
    "+".join(["1/7"] * 400),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with open("claims.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [["piece", "n", "value"], *(["rook", 3, value] for value in AWKWARD_VALUES)]
        )
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)


def attempt(words, *more):
    return subprocess.run(
        [PROGRAM, *words.split(), *more], capture_output=True, encoding="utf-8", check=False
    )


def output(words, *more):
    ran = attempt(words, *more)
    assert ran.returncode == (1 if words.startswith("check") else 0), ran.stderr
    return ran.stdout


def json_rows(words):
    table = json.loads(output(words, "--format", "json"))
    assert table["format_version"] == 1
    assert table["rows"]
    return table["rows"]


def tool(*words, script=""):
    ran = subprocess.run(
        words, input=script, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    assert ran.returncode == 0, ran.stdout[-2000:] + ran.stderr
    return ran


def gp(words, script):
    output(words, "-o", "table.gp")
    ran = tool("gp", "-q", "-f", script=f'default(realprecision, 100); t = read("table.gp");\n{script}\n')
    assert not ran.stderr
    return ran.stdout.splitlines()


def typeset(words):
    """The text of the table's pages, without spaces."""
    output(words, "-o", "table.tex")
    Path("page.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\pagestyle{empty}"
        r"\begin{document}\input{table}\end{document}"
    )
    tool("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "page.tex")
    log = Path("page.log").read_text(errors="replace")
    assert "Missing character" not in log
    assert r"Overfull \vbox" not in log
    # The text is 345 pt wide, and the paper ends 125 pt further on.
    assert all(float(excess) < 125 for excess in re.findall(r"Overfull \\hbox \(([0-9.]+)pt", log))
    return re.sub(r"\s", "", tool("pdftotext", "-raw", "page.pdf", "-").stdout)


@pytest.mark.parametrize("words", TABLES)
def test_python_reads_the_same_table_from_csv_and_json(words):
    from_csv = list(csv.DictReader(io.StringIO(output(words, "--format", "csv"), newline="")))
    from_json = json_rows(words)
    assert all(
        value is None or (isinstance(value, str) and value) for row in from_json for value in row.values()
    )
    assert from_csv == [{column: value or "" for column, value in row.items()} for row in from_json]


def test_python_reads_fractions_and_decimals():
    rows = json_rows("mean queen -n 8,100,700")
    assert Fraction(rows[0]["exact"]) == Fraction(2409211, 122949038)
    for row in rows:
        assert str(Fraction(row["exact"])) == row["exact"]
        assert abs(Fraction(row["exact"]) - Fraction(row["decimal"])) <= Fraction(1, 2 * 10**21)


def test_no_echo_starts_a_spreadsheet_formula():
    rows = list(csv.DictReader(io.StringIO(output("check claims.csv --format csv"))))
    assert len(rows) == len(AWKWARD_VALUES)
    assert not [row["claim"] for row in rows if row["claim"].lstrip()[0] in "=+-@"]
    assert {row["computed"] for row in rows} >= {"1/21"}


@pytest.mark.parametrize("words", TABLES)
def test_markdown_has_a_cell_for_each_field(words):
    rows = json_rows(words)
    lines = output(words, "--format", "markdown").splitlines()
    assert [re.sub(r"\\.", "", line).count("|") for line in lines] == [len(rows[0]) + 1] * (len(rows) + 2)


@pytest.mark.parametrize("words", TABLES)
def test_gp_reads_every_row(words):
    rows = json_rows(words)
    assert gp(words, "for(i = 1, #t, print(#t[i]))") == [str(len(row)) for row in rows]


@pytest.mark.parametrize(
    "words",
    ["mean queen -n 8,100,700", "limit line-bishop -k 2..5 -d 1,1/2", "limit bishop -k 20,50 -d 1/1000"],
)
def test_gp_computes_with_exact_values_and_decimals(words):
    agree = gp(
        words + " --columns exact,decimal", "for(i = 1, #t, print(abs(t[i][1] / t[i][2] - 1) < 1e-19))"
    )
    assert agree == ["1"] * len(json_rows(words))


@pytest.mark.parametrize("words", ["limit rook -d 1e17/3", "limit bishop -k 3 -d 1e15/7"])
def test_gp_gets_every_digit_of_a_large_power(words):
    script = "print(abs(t[1][1] / t[1][2] - 1) < 1e-98)"
    assert gp(words + " --digits 110 --columns exact,decimal", script) == ["1"]


def test_gp_reads_a_big_table_with_the_stack_that_the_manual_names():
    output("census queen -n 200 --by cell -o table.gp")
    script = 'default(parisizemax, "1G")\nprint(#read("table.gp"))\n'
    assert tool("gp", "-q", "-f", script=script).stdout == "40000\n"


def test_gp_keeps_fractions_exact_and_echoes_as_strings():
    assert gp("mean queen -n 700 --columns exact", "print(t[1][1])") == [
        json_rows("mean queen -n 700")[0]["exact"]
    ]
    claims = [row["claim"] for row in json_rows("check claims.csv")]
    assert gp("check claims.csv", "for(i = 1, #t, print(t[i][2]))") == claims


@pytest.mark.parametrize("words", TABLES)
def test_pdflatex_compiles(words):
    assert next(iter(json_rows(words)[0])) in typeset(words)


def test_pdflatex_prints_every_digit_of_a_long_fraction():
    words = "mean queen -n 10000"
    fraction = json_rows(words)[0]["exact"]
    assert len(fraction) > 50_000
    assert fraction in typeset(words)


def test_pdflatex_prints_every_column_of_a_wide_table():
    words = "converge bishop -n 4..60"
    page = typeset(words)
    for column in ("decimal", "limit", "extrapolated"):
        assert json_rows(words)[-1][column] in page


def test_pdflatex_prints_echoed_commands_as_text():
    assert r"\frac{1}{21}" in typeset("check claims.csv")


def test_a_bfile_follows_the_rules_of_the_oeis():
    text = output("mean queen -n 1..30 --columns n,numerator --format bfile")
    assert re.fullmatch(r"([1-9][0-9]* (0|-?[1-9][0-9]*)\n)+", text)
    terms = [tuple(map(int, line.split())) for line in text.splitlines()]
    assert terms == [
        (n, Fraction(row["exact"]).numerator) for n, row in enumerate(json_rows("mean queen -n 1..30"), 1)
    ]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("mean queen -n 1..5", "two columns"),
        ("mean queen -n 1..5 --columns n,exact", "whole numbers"),
        ("mean queen -n 2..8:2 --columns n,numerator", "consecutive"),
        ("mean all -n 1..5 --columns n,numerator", "consecutive"),
        ("mean queen -n 2x3 -p 1 --columns n,numerator", "whole n"),
    ],
)
def test_what_is_no_bfile_is_refused(words, reason):
    ran = attempt(words, "--format", "bfile")
    assert (ran.returncode, ran.stdout) == (2, "")
    assert reason in ran.stderr


PICTURES = [
    ("census hyper-bishop -k 3 -n 5 --by cell", ["attackers", "x₃ = 5", "49"]),
    ("census nightrider -n 120 --by cell", ["attackers", "x₂"]),
    ("census rook -n 1,1x4x2 --by cell", ["n = 1x4x2"]),
    ("census queen -k 3 -n 5 --cell 3,3,3", ["the cells attacked from (3, 3, 3)"]),
    ("census all -k 3 -n 9", ["attackers", "cells", "hyper-queen"]),
    ("census knight -n 1e200", ["log₁₀ of cells"]),
    ("census bishop -n 20000", ["attackers"]),
    ("distribution queen -n 5", ["safe cells", "probability"]),
    ("converge bishop,queen -n 10..1e4:x10", ["side n", "limit", "|value \N{MINUS SIGN} limit|"]),
    ("converge rider:2 --torus -n 12..72:12", ["estimated limit"]),
    ("mean all -k 2,3 -n 2..12", ["side n", "expected proportion of safe cells", "hyper-rook, k = 3"]),
    ("mean queen -n 1", ["side n"]),
    ("mean queen -n 8 --by cell", ["chance that the cell is safe"]),
    ("mean queen -n 8 --by ring", ["attackers"]),
    ("mean queen -n 8x10,9x10 -p 2", ["9x10"]),
    ("mean queen -n 10..1e4:x10 -p n^2/2 --decimal-only", ["p = n^2/2", "log₁₀"]),
    (r"mean queen -n 4..8:2 -p \frac{n}{2},n", [r"p = \frac{n}{2}"]),
    ("variance queen -n 4..8", ["variance of the safe proportion"]),
    ("simulate queen -n 4..8 --trials 50", ["standard error"]),
    ("simulate queen -n 8 --trials 50", ["safe cells", "trials"]),
    ("variance rook -n 4..8 --columns scaled_variance,bound", ["scaled_variance", "bound"]),
    ("tours knight -n 5 --open --columns tours", ["25"]),
    ("tilings pentominoes -n 20x3", ["pentominoes, n = 20x3"]),
    ("search peaceful queen -n 6", ["line-queen"]),
    ("limit nightrider -d 1/2,1,2", ["density d"]),
]


@pytest.mark.parametrize(("words", "labels"), PICTURES)
def test_pictures_come_in_three_formats(words, labels):
    for extension in ("svg", "png", "pdf"):
        assert output(words, "--plot", f"picture.{extension}") == output(words)
    svg = ElementTree.parse("picture.svg").getroot()
    texts = "\n".join("".join(text.itertext()) for text in svg.iter("{http://www.w3.org/2000/svg}text"))
    assert [label for label in labels if label not in texts] == []
    png = Path("picture.png").read_bytes()
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == pytest.approx(
        (2 * float(svg.get("width")), 2 * float(svg.get("height"))), abs=2
    )
    assert re.search(r"Pages: +1\n", tool("pdfinfo", "picture.pdf").stdout)


@pytest.mark.parametrize(
    "words",
    [
        "variance rook -n 3..7",
        "mean rook -n 3..7 --columns n,exact",
        "simulate rook -n 3..7 --trials 50 --columns n,mean",
        "census rook -n 1,1x2,3 --by cell",
        "search peaceful queen -n 4..7",
        "tours king -n 2,2x3,3,2x4",
        "tilings domino -n 2x1..4",
    ],
)
def test_a_resumed_table_has_the_same_picture(words):
    lines = output(words, "--format", "csv", "--plot", "whole.svg").splitlines(keepends=True)
    Path("table.csv.partial").write_text("".join(lines[:4]))
    output(words, "-o", "table.csv", "--resume", "--plot", "resumed.svg")
    assert Path("resumed.svg").read_text() == Path("whole.svg").read_text()


def test_a_tour_that_does_not_exist_has_no_picture():
    words = [PROGRAM, "tours", "knight", "-n", "5", "--plot", "none.svg"]
    assert subprocess.run(words, capture_output=True, check=False).returncode == 2
    assert not Path("none.svg").exists()


@pytest.mark.parametrize("name", ["|cat.svg", "a 'b' \"c\".svg", "`echo d` @e.svg", "two\nlines é.SVG"])
def test_any_file_name_is_only_a_name(name):
    output("census queen -n 8", "--plot", name)
    assert set(os.listdir()) == {name, "claims.csv"}
    assert ElementTree.parse(name).getroot().tag.endswith("svg")
