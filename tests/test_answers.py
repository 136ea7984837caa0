"""Finding an answer in a notebook, and running only what it needs."""

import subprocess
import sys

import pytest

from course_utils.answers import Notebook, parse, read_cells, run
from course_utils.answers.cells import LONGEST_CELL, MOST_STATEMENTS

STUB = 'def f():\n    """Doc."""\n    # YOUR CODE HERE\n    raise NotImplementedError()'


def notebook(*sources):
    return Notebook([parse(source) for source in sources])


def first(*sources):
    return run(next(notebook(*sources).versions("f")).program)


def results(*sources):
    """Return what f() gives in each version."""
    found = []
    for version in notebook(*sources).versions("f"):
        try:
            found.append(run(version.program)["f"]())
        except Exception as error:
            found.append(type(error))
    return found


@pytest.mark.parametrize(
    "sources",
    [
        ["def f(): return 1"],
        ["f = lambda: 1"],
        ["def f(): return 1", STUB],
        [STUB, "def f(): return 1"],
        ["def f(): return 0", "def f(): return 1"],
        ["def f():\n    return 1\n    raise NotImplementedError()"],
        ["def f(x=1):\n    if x < 0:\n        raise NotImplementedError\n    return x"],
        ["import math", "A = math.cos(0)", "B = A * 1", "def f(): return B"],
        ["def f(): return g()", "check(f)", "def g(): return 1"],
        ["t = {}", "t['a'] = 1", "def f(): return t['a']"],
        ["t = []", "for i in [1]:\n    t.append(i)", "def f(): return t[0]"],
        ["n = 0", "n += 1", "def f(): return n"],
        ["from math import *", "def f(): return cos(0)"],
        ["import math", "import absent as math", "def f(): return math.cos(0)"],
        ["try:\n    import absent\nexcept ImportError:\n    absent = 1", "def f(): return absent"],
        ["1 / 0\nraise SystemExit\ndef f(): return 1"],
        ["def f() -> Undefined: return 1"],
        ["def f(): return sum([1])", "check(f)", "sum = 0"],
        ["from functools import cache", "@cache\ndef f(): return 1"],
        ["class A:\n    def one(self): return 1", "def f(): return A().one()"],
        ["def f():\n    display(2)\n    return 1"],
        ["%%time\ndef f(): return 1"],
        ["\n%%capture out\n%%time\ndef f(): return 1"],
        ["%time a = 1", "b = %time 0", "def f(): return a + b"],
        ["%matplotlib inline\n!ls\nlen?\ndef f():\n    %pip install x\n    return 1"],
        ["def f(): return 1", "%%writefile a.py\ndef f(): return 0"],
        ["def f(): return 1", "def f(: return 0"],
        ["  def f():\r\n      return 1\r\n"],
        [">>> def f():\n...     return 1"],
        ["".join(f"a{i} = 1\n" for i in range(300))
         + f"def f(): return min({', '.join(f'a{i}' for i in range(300))})"],
    ],
)  # fmt: skip
def test_the_likeliest_version_is_the_answer(sources):
    assert first(*sources)["f"]() == 1


@pytest.mark.parametrize(
    "sources",
    [
        ["def f(): return 1", "check(f)", "def f(): return 0"],
        ["def f(): return 1", "f = f()"],
        ["def f(): return 0", "f = lambda: 1"],
        ["k = 1\ndef f(): return k", "k = 0"],
        ["k = 0\ndef f(): return k", "check(f)", "k = 1"],
        [STUB, "exec('def f(): return 1')"],
        ["def g(): return 1", "def f(): return eval('g()')"],
        ["def start():\n    global k\n    k = 1", "start()", "def f(): return k"],
        ["t = []", "def fill(a): a.append(1)", "fill(t)", "def f(): return t[0]"],
        [
            "import this_is_absent",
            "import json",
            "json.k = 1",
            "def f(): return vars(json).pop('k')",
        ],
    ],
)
def test_some_version_is_the_answer(sources):
    assert 1 in results(*sources)


def test_a_helper_is_the_one_in_force_at_the_check():
    cells = ["def g(): return 1", "def f(): return g()", "check(f)", "def g(): return 2"]
    assert results(*cells) == [1, 2]


def test_a_definition_that_was_replaced_before_any_check_does_not_count():
    assert results("def f(): return 1", "def f(): return 0", "check(f)") == [0]


def test_nothing_else_runs():
    namespace = first(
        "import math\nimport json\nloaded = 1",
        "k = 0\nm = 5\nk = 1",
        "def f():\n    m = k\n    return math.floor(m)\nafter = f()",
        "exec('wild = 1')",
    )
    assert {"json", "loaded", "m", "after", "wild"}.isdisjoint(namespace)
    assert namespace["f"]() == 1


def test_what_stands_above_the_def_in_its_cell_runs():
    assert "before" in first("before = 1\ndef f(): pass")


def test_a_stub_or_a_broken_cell_has_no_version():
    book = notebook(STUB, "def f(:\n  pass", "def g():\n    raise NotImplementedError")
    assert [list(book.versions(name)) for name in "fgh"] == [[], [], []]
    assert "line 1 has a syntax error" in book.unfinished("f").error
    assert not book.unfinished("g").error
    assert book.unfinished("h") is None


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_a_text_cell_counts_only_where_no_code_does(kind):
    def answer(source):
        cells = [{"source": source}, {"cell_type": kind, "source": ["def f():\n", " return 1"]}]
        return run(next(Notebook(read_cells(cells)).versions("f")).program)["f"]()

    assert (answer(STUB), answer("def f(): return 2")) == (1, 2)


def test_replacing_drops_every_own_definition():
    book = notebook("def g(): return 0", "def f(): return g()", "g = lambda: 2")
    versions = book.replacing({"g": parse("def g(): return 1")}).versions("f")
    assert [run(version.program)["f"]() for version in versions] == [1]


@pytest.mark.parametrize(
    "source",
    [
        "(" * 5000,
        "1" + "+1" * 40_000,
        "-" * 50_000 + "1",
        "a = '\ud800'",
        "a\0",
        "if a:\n    b\n  c",
        "%time\n" * 1000,
        "#" * (LONGEST_CELL + 1),
        "a\n" * (MOST_STATEMENTS + 1),
    ],
    ids=lambda source: ascii(source[:8]),
)
def test_a_cell_that_cannot_be_read_says_why(source):
    assert parse(source).error


def test_mangled_cells_are_empty():
    cells = read_cells([None, 3, {}, {"source": None}, {"source": [1, "a"], "cell_type": []}])
    assert [cell.source for cell in cells] == ["", "", "", "", "a"]


@pytest.mark.parametrize("source", ["#" * LONGEST_CELL, "a;" * 90], ids=["long", "many"])
def test_too_much_code_is_refused(source):
    with pytest.raises(ValueError, match="too much code"):
        read_cells([{"source": source}] * 100)


def test_the_package_needs_neither_the_grader_nor_ipython():
    script = "import sys, course_utils.answers; print({'grader', 'IPython'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
