"""Run a program from a clone, in a virtual environment that is made or brought up to date first.

It takes the place of a chain of commands, which no two shells write alike.
"""

import argparse
import subprocess
import sys
import venv
from pathlib import Path

CLONE = Path(__file__).resolve().parents[1]
PROGRAMS = CLONE / ".venv" / ("Scripts" if sys.platform == "win32" else "bin")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--extra", help="what to install besides the core: test, dev, ...")
    parser.add_argument("program", help="termqa, pytest, ruff, ...")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    given = parser.parse_args()
    if not any(PROGRAMS.glob("pip*")):
        venv.create(CLONE / ".venv", with_pip=True, symlinks=sys.platform != "win32")
    package = f".[{given.extra}]" if given.extra else "."
    install = [PROGRAMS / "python", "-m", "pip", "install", "-q", "-e", package]
    failure = subprocess.call(install, cwd=CLONE)
    return failure or subprocess.call([PROGRAMS / given.program, *given.arguments])


if __name__ == "__main__":
    sys.exit(main())
