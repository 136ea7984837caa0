"""Confinement on Linux: Landlock for the files, and seccomp for everything else.

Both work from lists of what is allowed, bind root as well, and cannot be undone.
"""

import errno
import fcntl
import os
import platform
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import landlockpy
import numpy as np
import seccompy
from landlockpy import AccessFS, Ruleset
from seccompy import Action, ArgCmp, CmpOp, Filter

from course_utils.checking.reading import OFF_LIMITS
from course_utils.paths import DATA

_READ = AccessFS.READ_FILE | AccessFS.READ_DIR
_WRITE = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
# Plain files only: a flat folder is quick to measure and to remove, whatever was done in it.
_SCRATCH = _READ | _WRITE | AccessFS.MAKE_REG | AccessFS.REMOVE_FILE
_CLONE_THREAD = 0x10000
_MADV_HWPOISON = 100  # From here on, root's advice can take memory out of service.

# Nothing here reaches another process, the network, or the owner, mode or times of a file.
_HARMLESS_CALLS = """
    read write readv writev pread64 pwrite64 lseek close dup dup2 dup3 pipe pipe2 ftruncate fsync
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64
    getcwd chdir mkdir mkdirat unlink unlinkat rename renameat
    mmap munmap mremap mprotect brk futex set_robust_list rseq sched_yield
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer
    poll ppoll select pselect6 nanosleep clock_nanosleep
    clock_gettime clock_getres gettimeofday time times getrusage getrandom uname sysinfo
    getpid gettid getppid getuid geteuid getgid getegid sched_getaffinity exit exit_group
"""


def obstacle() -> str:
    """Say why this Linux system cannot confine, or return "" if it can."""
    if platform.machine() not in ("x86_64", "aarch64") or sys.maxsize < 2**32:
        return "only 64-bit x86 and ARM processors are supported"
    try:
        if not landlockpy.abi_version():
            return "the kernel has no Landlock (Linux 5.13 or later, with Landlock enabled)"
        return "" if seccompy.supported() else "the kernel has no seccomp filters"
    except OSError as error:  # A container may forbid even asking.
        return f"Landlock or seccomp is not permitted here ({error})"


class Confinement:
    """Made once by the warm process, which it shuts in with the libraries and `folder`.

    That first layer has a rule for each library. A child adds a second, short one, which is
    quick to make, and which takes away the scratch folders of the other children.
    """

    def __init__(self, folder: Path) -> None:
        # Asking also makes each library look libc up, which no child could do or should repeat.
        if reason := obstacle():
            raise OSError(reason)
        packages, others = _package_folders(), [*_shared_libraries(), *_data_files()]
        forbidden = {
            (home / inner / name).resolve()
            for home in packages
            for inner in ("", "site-packages")
            for name in OFF_LIMITS
            if (home / inner / name).exists()
        }
        readable = [*(path for home in packages for path in _around(home, forbidden)), *others]
        with Ruleset() as rules:
            for path in readable:
                with suppress(FileNotFoundError, PermissionError):
                    rules.allow_path(path, AccessFS.READ_FILE)
            for home in packages:
                rules.allow_path(home, AccessFS.READ_DIR)
            rules.allow_path(os.devnull, AccessFS.READ_FILE | _WRITE)
            rules.allow_path(folder, _SCRATCH)
            rules.allow_path(folder.parent, AccessFS.REMOVE_DIR)
            rules.restrict()
        self._branches = {_branch_off(path, folder) for path in _homes(readable) | packages}
        self._calls = _system_calls()

    def close_in(self, scratch: str) -> None:
        """Confine this process, which has just been forked and so has one thread."""
        with Ruleset() as rules:
            for branch in self._branches:
                rules.allow_path(branch, _READ)
            rules.allow_path(os.devnull, AccessFS.READ_FILE | _WRITE)
            rules.allow_path(scratch, _SCRATCH)
            rules.restrict()
        self._calls.load()


def _package_folders() -> set[Path]:
    """Return the standard library and the folders of installed packages, but no checkout."""
    folders = [sysconfig.get_path("stdlib"), sysconfig.get_config_var("DESTSHARED") or os.devnull]
    folders += [str(Path(np.__file__).parents[1]), *site.getsitepackages()]
    folders += [path for path in sys.path if Path(path).name in ("site-packages", "lib-dynload")]
    return {Path(folder).resolve() for folder in folders if os.path.isdir(folder)}


def _shared_libraries() -> Iterator[str]:
    """Yield what a compiled module may link to: the libraries beside those already loaded."""
    maps = Path("/proc/self/maps").read_text(errors="surrogateescape").splitlines()
    folders = {os.path.dirname(line.split(maxsplit=5)[-1]) for line in maps if ".so" in line}
    for folder in folders | {f"{sys.base_prefix}/lib"}:
        with suppress(OSError):
            yield from (each.path for each in os.scandir(folder) if _is_library(each))
    yield "/etc/ld.so.cache"


def _is_library(entry: os.DirEntry[str]) -> bool:
    return ".so." in f"{entry.name}." and entry.is_file()


def _data_files() -> Iterator[str]:
    return (str(path) for path in DATA.iterdir() if path.is_file() and path.suffix != ".py")


def _around(folder: Path, forbidden: set[Path]) -> Iterator[str]:
    """Yield paths that together cover `folder` but for `forbidden`, as Landlock cannot except."""
    if folder in forbidden:
        return
    if not any(str(path).startswith(f"{folder}/") for path in forbidden):
        yield str(folder)
        return
    for entry in folder.iterdir():
        if not entry.is_symlink():
            yield from _around(entry, forbidden)


def _homes(paths: list[str]) -> set[Path]:
    return {
        Path(home).resolve() for home in set(map(os.path.dirname, paths)) if os.path.isdir(home)
    }


def _branch_off(path: Path, folder: Path) -> str:
    """Return the largest folder that holds `path` and not `folder`."""
    for branch in [*reversed(path.parents), path]:
        if not folder.is_relative_to(branch):
            return str(branch)
    raise OSError(f"the temporary folder {folder.parent} is among the libraries")


def _system_calls() -> Filter:
    calls = Filter(default=Action.ERRNO | errno.EPERM)
    for name in _HARMLESS_CALLS.split():
        with suppress(ValueError):  # ARM lacks the older calls.
            calls.allow(name)
    # Before Linux 6.2, Landlock lets a file be emptied by opening it to read. It never looks at
    # a file that is opened neither to read nor to write.
    for name, flags in [("openat", 2), ("open", 1)]:
        with suppress(ValueError):
            calls.allow(name, args=[_masked(flags, os.O_ACCMODE | os.O_TRUNC, os.O_RDONLY)])
            calls.allow(name, args=[_masked(flags, os.O_ACCMODE, os.O_WRONLY)])
            calls.allow(name, args=[_masked(flags, os.O_ACCMODE, os.O_RDWR)])
    # Threads, but no processes. The flags of clone3 cannot be seen, so libc is sent back to clone.
    calls.allow("clone", args=[_masked(0, _CLONE_THREAD, _CLONE_THREAD)])
    calls.errno("clone3", errno.ENOSYS)
    # The other commands can lock a file, or have a signal sent to any process.
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        calls.allow("fcntl", args={1: command})
    calls.allow("madvise", args=[ArgCmp(2, CmpOp.LT, _MADV_HWPOISON)])
    calls.errno("ioctl", errno.ENOTTY)
    calls.allow("prlimit64", args={0: 0, 2: 0})  # Read its own limits; root could raise them.
    _ = calls.program  # Assembled once, here, and not in every child.
    return calls


def _masked(argument: int, mask: int, value: int) -> ArgCmp:
    return ArgCmp(argument, CmpOp.MASKED_EQ, value, mask=mask)
