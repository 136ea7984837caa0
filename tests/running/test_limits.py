"""An answer that hangs, exits or takes too much loses its own points, and no others."""

import os

import pytest

from grader.marking import Marker
from grader.running import limits
from grader.running.runner import Runner, Stopped
from tests.running.hand_ins import ANSWERS, WEEK, code, doing, lost, solved

ENDLESS = "while True:\n    try:\n        while True: pass\n    except: pass"
THREADS = """import threading
threading.stack_size(2**16)
stop = threading.Event()
for _ in range(40): threading.Thread(target=stop.wait).start()
stop.wait()"""


@pytest.fixture(scope="module")
def marker():
    with Marker(WEEK, 1) as marker:
        yield marker


@pytest.fixture
def short_time(monkeypatch):
    monkeypatch.setattr(limits, "SECONDS", 0.3)


@pytest.mark.usefixtures("short_time")
@pytest.mark.parametrize(
    "body",
    [
        ENDLESS,
        "import time\nwhile True: time.sleep(60)",
        "import threading\nthreading.Event().wait()",
        "10 ** 10 ** (8 + len(X) // 99)",
        "import os\nwhile True: os.write(3, b' '); sum(range(9999))",
    ],
    ids=["loop", "sleep", "wait", "power", "dribble"],
)
def test_an_answer_that_never_ends(marker, body):
    marks = marker.mark(solved(hypothesis=doing("hypothesis", body)))
    assert lost(marks) == {"hypothesis": "timeout"}


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("import os; os._exit(0)", "crashed"),
        ("import ctypes; ctypes.string_at(0)", "crashed"),
        ("raise KeyboardInterrupt", "crashed"),
        ("exit()", "exception"),
        ("input()", "exception"),
        ("np.ones(10**10)", "exception"),
        ("np.empty(2**28)", "exception"),
        ("hypothesis(X, theta)", "exception"),
        ("open('big', 'wb').write(bytes(9 * 2**20))", "exception"),
        ("for i in range(5): open(str(i), 'wb').write(bytes(2**23))\nwhile 1: 0", "too_many_files"),
        ("for i in range(300): open(str(i), 'w')\nwhile 1: 0", "too_many_files"),
        (THREADS, "too_many_threads"),
        ("return np.zeros(199_999)", "result_too_large"),
        ("return np.empty((10**12, 0))", "wrong_type"),
    ],
)
def test_an_answer_that_stops_or_takes_too_much(marker, body, mistake):
    marks = marker.mark(solved(hypothesis=doing("hypothesis", body)))
    assert lost(marks) == {"hypothesis": mistake}


@pytest.mark.parametrize(
    "source", [ENDLESS, "import os; os._exit(0)", "input()", "np.ones(10**10)", "def broken(:"]
)
def test_a_cell_that_no_answer_needs_costs_nothing(marker, source):
    cells = solved(hypothesis=f"{ANSWERS['hypothesis']}\n{source}".replace("def broken(:", ""))
    assert lost(marker.mark([code(source), *cells, code(source)])) == {}


@pytest.mark.usefixtures("short_time")
def test_a_cell_that_hangs_costs_the_answers_that_need_it(marker):
    answer = doing("linear_cost", "scale")
    cells = [code("scale = 0\nwhile True: scale += 1"), *solved(linear_cost=answer)]
    assert lost(marker.mark(cells)) == {"linear_cost": "timeout"}


@pytest.mark.parametrize(
    "body",
    [
        "print('x' * 30_000_000)",
        "import os; os.write(1, bytes(30_000_000))",
        "import time; time.sleep(60)",
        "import time\nend = time.process_time() + 0.08\nwhile time.process_time() < end: pass",
        "import concurrent.futures as c\nc.ThreadPoolExecutor(2).submit(int).result()",
    ],
    ids=["print", "write", "sleep", "slow", "threads"],
)
def test_a_right_answer_within_the_limits_passes(marker, body):
    assert lost(marker.mark(solved(normal_equation=doing("normal_equation", body)))) == {}


def test_a_notebook_of_endless_loops_is_given_less_and_less_time(marker, monkeypatch):
    allowed = []

    def run(self, tasks):
        allowed.append(tasks[0].seconds)
        return [Stopped("time")]

    monkeypatch.setattr(Runner, "run", run)
    assert set(lost(marker.mark(solved())).values()) == {"timeout"}
    assert sum(allowed) < 4 * limits.SECONDS


def test_unconfined_marking_works_without_fork(monkeypatch):
    monkeypatch.delattr(os, "fork", raising=False)
    monkeypatch.setattr(limits, "SECONDS", 0.5)
    cells = solved(
        linear_gradient=doing("linear_gradient", "import os; os.write(1, b'noise\\n'); input()"),
        polynomial_features=doing("polynomial_features", ENDLESS),
        normal_equation=doing("normal_equation", "import os; os._exit(0)"),
    )
    with Marker(WEEK, 1, confined=False) as marker:
        assert lost(marker.mark(cells)) == {
            "linear_gradient": "exception",
            "polynomial_features": "timeout",
            "normal_equation": "crashed",
        }
