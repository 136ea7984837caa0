"""`python -m benchmarks [NAME ...]`: print each benchmark's tables, as Markdown."""

import os
import platform
import sys
from importlib import import_module
from importlib.metadata import version

NAMES = ("waits", "sliders", "engine", "grading")


def main() -> None:
    if unknown := set(sys.argv[1:]).difference(NAMES):
        sys.exit(f"There is no benchmark {min(unknown)}. Choose from: {' '.join(NAMES)}")
    packages = ("numpy", "scipy", "scikit-learn", "matplotlib", "jupyterlab", "nbgrader")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()},")
    print(", ".join(f"{name} {version(name)}" for name in packages))
    for name in sys.argv[1:] or NAMES:
        import_module(f"benchmarks.{name}").main()


if __name__ == "__main__":
    main()
