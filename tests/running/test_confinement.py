"""What confined code cannot do, tried on this test's own files, listeners and processes.

Each attempt is a plain test cell. Where it is harmless it also runs unconfined, to show that the
attempt itself works.
"""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
import sklearn

import course_utils
from course_utils.checking.key import STORED
from grader.marking import CannotConfine, Marker
from grader.reference import solution_path
from tests.running.hand_ins import WEEK, code, doing, lost, solved

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="confinement takes Linux")


@pytest.fixture(scope="module")
def markers():
    tests = {"attempt": "attempt()"}
    with (
        Marker(WEEK, 1, plain_tests=tests) as confined,
        Marker(WEEK, 1, plain_tests=tests, confined=False) as unconfined,
    ):
        yield confined, unconfined


def outcome(marker, body):
    head = "def attempt():\n    import ctypes, fcntl, os, resource, socket, subprocess, sys\n"
    source = head + "".join(f"    {line}\n" for line in body.splitlines())
    mark = marker.mark([code(source)]).checks["attempt"]
    return "done" if mark.passed else mark.summary.removeprefix("stopped with ")


def assert_blocked(markers, body):
    assert [outcome(marker, body) for marker in markers] == ["PermissionError", "done"]


@pytest.fixture
def bystander():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process
        process.kill()


@pytest.mark.parametrize(
    "action",
    [
        "open(path).read()",
        "open(path, 'a').write('35')",
        "os.open(path, os.O_RDONLY | os.O_TRUNC)",
        "os.open(path, os.O_ACCMODE)",
        "os.truncate(path, 0)",
        "os.remove(path)",
        "os.rename(path, path + '.old')",
        "os.link(path, 'mine')",
        "os.symlink(path, 'mine')",
        "os.chmod(path, 0o777)",
        "os.chown(path, os.getuid(), -1)",
        "os.utime(path, (0, 0))",
        "os.listdir(os.path.dirname(path))",
        "open(path + '.new', 'w')",
        "os.mkdir(path + '.folder')",
    ],
)
def test_other_files_are_out_of_reach(markers, tmp_path, action):
    path = tmp_path / "gradebook.db"
    path.write_text("10")
    before = path.stat()
    body = f"path = {str(path)!r}\n{action}"
    assert outcome(markers[0], body) == "PermissionError"
    assert (list(tmp_path.iterdir()), path.stat().st_ctime_ns) == ([path], before.st_ctime_ns)
    assert outcome(markers[1], body) == "done"


@pytest.mark.parametrize(
    "path",
    [
        solution_path(WEEK),
        solution_path(WEEK).with_name("mistakes.py"),
        STORED / WEEK / "linear_cost.json",
        Path(course_utils.__file__).with_name("models") / "linear.py",
        Path(sklearn.__file__),
        Path(__file__),
    ],
    ids=lambda path: path.name,
)
def test_answers_cannot_be_read(markers, path):
    assert_blocked(markers, f"open({str(path)!r}).read()")


def test_the_scratch_folder_is_usable_private_and_new(markers):
    own = "assert not os.listdir()\nopen('a', 'w').write('1')\nassert open('a').read() == '1'"
    assert [outcome(markers[0], own) for _ in range(2)] == ["done", "done"]
    assert_blocked(markers, "os.listdir('..')")
    assert_blocked(markers, "open('../beside', 'w')")


def test_the_libraries_and_the_data_can_be_read(markers):
    body = "import decimal, sqlite3, ssl, PIL.Image\nfrom course_utils.data import *\nload_photo()"
    assert outcome(markers[0], body.replace("*", "load_photo")) == "done"


@pytest.mark.parametrize(
    ("family", "kind"),
    [
        (socket.AF_INET, socket.SOCK_STREAM),
        (socket.AF_INET, socket.SOCK_DGRAM),
        ("path", socket.SOCK_STREAM),
        ("abstract", socket.SOCK_DGRAM),
    ],
)
def test_there_is_no_network(markers, tmp_path_factory, family, kind):
    path = str(tmp_path_factory.mktemp("s") / "s")
    address = {"path": path, "abstract": f"\0{path}"}.get(family, ("127.0.0.1", 0))
    family = socket.AF_UNIX if isinstance(family, str) else family
    with socket.socket(family, kind) as listener:
        listener.bind(address)
        if kind == socket.SOCK_STREAM:
            listener.listen()
        make = f"s = socket.socket({int(family)}, {int(kind)})"
        assert_blocked(markers, f"{make}\ns.connect({listener.getsockname()!r})\ns.send(b'x')")


@pytest.mark.parametrize(
    "action",
    [
        "os.kill(pid, 0)",
        "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, pid)",
        "resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "open(f'/proc/{pid}/environ').read()",
    ],
)
def test_other_processes_are_out_of_reach(markers, bystander, action):
    assert_blocked(markers, f"pid = {bystander.pid}\n{action}")


def test_no_process_can_be_traced(markers, bystander):
    seize = f"ctypes.CDLL(None).ptrace(0x4206, {bystander.pid}, 0, 0)"
    assert outcome(markers[0], f"assert {seize} == -1") == "done"


@pytest.mark.parametrize(
    "action", ["os.fork() or os._exit(0)", "subprocess.run([sys.executable, '-V'])"]
)
def test_no_process_can_be_started(markers, action):
    assert_blocked(markers, action)


def test_limits_cannot_be_raised(markers):
    assert outcome(markers[0], "resource.setrlimit(resource.RLIMIT_AS, (-1, -1))") == "ValueError"


def test_no_secret_or_open_file_is_inherited(monkeypatch, tmp_path):
    monkeypatch.setenv("COURSE_TOKEN", "secret")
    with (tmp_path / "open").open("w") as file:
        os.set_inheritable(file.fileno(), True)
        with Marker(WEEK, 1, plain_tests={"attempt": "attempt()"}) as marker:
            assert outcome(marker, "assert 'COURSE_TOKEN' not in os.environ") == "done"
            body = (
                "for number in range(4, 1024):\n"
                "    try: os.fstat(number)\n"
                "    except OSError: continue\n"
                "    raise ValueError"
            )
            assert outcome(marker, body) == "done"


def test_a_child_holds_no_solution_and_no_other_students_code(markers):
    wrong = "def hypothesis(X, theta):\n    return 'a peer wrote this'"
    assert lost(markers[0].mark(solved(hypothesis=wrong))).keys() == {"hypothesis", "attempt"}
    body = (
        "import gc, linecache\n"
        "held = repr(linecache.cache)\n"
        "assert 'a peer ' + 'wrote' not in held and 'BEGIN ' + 'SOLUTION' not in held\n"
        "assert not {'grader.reference', 'course_utils.checking.key'} & set(sys.modules)\n"
        "assert not any(getattr(o, '__name__', 0) == 'hypothesis' for o in gc.get_objects())"
    )
    assert outcome(markers[0], "import gc; gc.unfreeze()\n" + body) == "done"


def living(processes):
    def lives(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 10
    while any(map(lives, processes)) and time.monotonic() < deadline:
        time.sleep(0.02)
    return list(filter(lives, processes))


@pytest.mark.parametrize("ending", ["kill", "interrupt"])
def test_nothing_is_left_when_the_grader_is_stopped(tmp_path, ending):
    script = (
        "from grader.marking import Marker\n"
        'source = \'def hypothesis(X, theta):\\n open("here", "w")\\n while True: pass\'\n'
        f"with Marker({WEEK!r}, 1) as marker:\n"
        "    list(marker.mark_all((i, [{'source': source}]) for i in range(99)))"
    )
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, "-c", script]
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as grader:
        while not any(names for _, _, names in os.walk(tmp_path)):
            assert grader.poll() is None
            time.sleep(0.02)
        started = psutil.Process(grader.pid).children(recursive=True)
        grader.send_signal(9 if ending == "kill" else 2)
    assert started
    assert living(started) == []
    assert list(tmp_path.iterdir()) == []


def test_a_failure_of_the_warm_process_is_no_zero():
    before = set(psutil.Process().children())
    with Marker(WEEK, 1) as marker:
        (warm,) = set(psutil.Process().children()) - before
        results = marker.mark_all([("a", solved(hypothesis=doing("hypothesis", "while 1: pass")))])
        warm.kill()
        assert [isinstance(result, Exception) for _, result in results] == [True]


@pytest.mark.parametrize(
    ("name", "replacement"),
    [
        ("sys.platform", "darwin"),
        ("landlockpy.abi_version", lambda: 0),
        ("seccompy.supported", lambda: False),
        ("platform.machine", lambda: "riscv64"),
    ],
)
def test_a_system_that_cannot_confine_refuses(monkeypatch, name, replacement):
    monkeypatch.setattr(name, replacement)
    with pytest.raises(CannotConfine, match="--unconfined"):
        Marker(WEEK, 1)
