"""Times `termqa review` in a real terminal: its first screen, and each key with many findings.

TERMQA_TEST_DATA names the folder of public data. Linux only.
"""

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from measuring import measure, speed_job
from reports import FINDINGS, faulty_job

LEFT, RIGHT = "\x1b[D", "\x1b[C"
# One round of keys. Each round leaves one more group dismissed, so that the store grows.
KEYS = {
    "down": "\x1b[B",
    "next": "n",
    "dismiss": "d",
    "undo": "u",
    "select": " ",
    "dismiss the selection": "d",
    "to the group": LEFT,
    "dismiss a group": "d",
    "to the term": LEFT,
    "dismiss a term": "d",
    "undo a term": "u",
    "to a group": RIGHT,
    "to a flag": RIGHT,
    "mute": "m",
    "unmute": "u",
}


@contextmanager
def screen(arguments: list[str], folder: Path) -> Iterator[tuple["Terminal", float]]:
    """The terminal, and the seconds until it showed a segment. No model is opened."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 140, 0, 0))
    settings = {
        "TERMQA_CACHE": str(folder),
        "TERM": "xterm-256color",
        "PYTHONDONTWRITEBYTECODE": "",
    }
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "termqa", "review", *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | settings,
    )
    # If the review ends early, reading then fails and does not wait for ever.
    os.close(theirs)
    try:
        shown = b""
        while b"Target" not in shown:
            shown = shown[-10:] + os.read(ours, 1 << 16)
        yield Terminal(ours, process.pid), time.perf_counter() - start
    finally:
        process.kill()
        process.wait()
        os.close(ours)


class Terminal(NamedTuple):
    handle: int
    process: int

    def clocks(self) -> tuple[float, float]:
        """The time, and the processor time of the thread that answers keys, in milliseconds."""
        used = Path(f"/proc/{self.process}/schedstat").read_text().split()[0]
        return 1000 * time.perf_counter(), int(used) / 1e6

    def megabytes(self) -> int:
        """The most memory that the review has taken so far."""
        status = Path(f"/proc/{self.process}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) // 1024


def answer(terminal: Terminal, key: str) -> tuple[float, float]:
    """Both clocks' time until the screen has changed. What comes after that is let pass."""
    start = terminal.clocks()
    os.write(terminal.handle, key.encode())
    os.read(terminal.handle, 1 << 16)
    end = terminal.clocks()
    while select.select([terminal.handle], [], [], 0.25)[0]:
        os.read(terminal.handle, 1 << 16)
    return end[0] - start[0], end[1] - start[1]


def time_keys(terminal: Terminal) -> None:
    answer(terminal, "n")
    rounds = [[answer(terminal, key) for key in KEYS.values()] for _ in range(10)]
    times = dict(zip(KEYS, zip(*rounds, strict=True), strict=True))
    edits = [[answer(terminal, key) for key in "ea\r"] for _ in range(5)]
    times |= zip(
        ["open the editor", "type", "enter an edit"], zip(*edits, strict=True), strict=True
    )
    for key, taken in times.items():
        wall, processor = zip(*taken, strict=True)
        figures = (
            f"{statistics.median(each):4.0f} ms, worst {max(each):4.0f}"
            for each in (wall, processor)
        )
        print("{:<23}median {}; processor {}".format(key, *figures))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        job, seconds = speed_job(folder, 10_000), []
        for _ in range(4):
            with screen(job, folder) as (_, taken):
                seconds.append(taken)
        print(f"First screen, 10,000 segments: {statistics.median(seconds[1:]):.2f} s", flush=True)
        job = faulty_job(folder, FINDINGS)
        # To learn that the bank's made-up words are in no language, five dictionaries are compiled.
        measure(["-m", "termqa", "check", *job], folder)
        with screen(job, folder) as (terminal, taken):
            print(f"First screen, {FINDINGS:,} findings: {taken:.2f} s")
            time_keys(terminal)


if __name__ == "__main__":
    main()
