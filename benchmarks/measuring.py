"""Makes a job to time, runs a Python process, and tells what it took."""

import os
import subprocess
import sys
from pathlib import Path

# A child starts with the peak memory of the process that forked it, so a small one does that.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
command = [sys.executable, *sys.argv[1:]]
child = os.posix_spawn(sys.executable, command, os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss // 1024, os.waitstatus_to_exitcode(status))
"""


def measure(command: list[str], cache: Path, checkout: Path | None = None) -> tuple[float, int]:
    """Seconds, and the megabytes of the largest process. A `checkout` has another termqa."""
    # An installed program has its bytecode, and is not compiled at each start.
    settings = {"TERMQA_CACHE": str(cache), "PYTHONDONTWRITEBYTECODE": ""}
    if checkout:
        packages = (str(checkout / folder) for folder in ("", "importers", "models"))
        settings |= {"PYTHONPATH": os.pathsep.join(packages), "PYTHONSAFEPATH": "1"}
    done = subprocess.run(
        [sys.executable, "-c", _LAUNCHER, *command],
        env=os.environ | settings,
        capture_output=True,
        text=True,
        check=True,
    )
    seconds, megabytes, status = done.stdout.split()
    # The checkers exit with 1 when they have findings.
    if status not in ("0", "1") or "Traceback" in done.stderr:
        sys.exit(f"{command} failed: {done.stderr}")
    return float(seconds), int(megabytes)


def tool(name: str) -> str:
    """A script in the folder above the public data."""
    return str(Path(os.environ["TERMQA_TEST_DATA"]).resolve().parent / name)


def speed_job(folder: Path, segments: int) -> list[str]:
    """The arguments for a job of so many segments, with 5,000 terms."""
    subprocess.run([sys.executable, tool("make_speed_job.py"), folder, str(segments)], check=True)
    return [str(folder / "job.csv"), "--terms", str(folder / "bank.csv")]
