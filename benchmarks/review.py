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

from measuring import speed_job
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
def screen(arguments: list[str], folder: Path) -> Iterator[tuple[int, float]]:
    """The terminal, and the seconds until it showed a segment. No model is opened."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 40, 140, 0, 0))
    start = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "termqa", "review", *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"TERMQA_CACHE": str(folder), "TERM": "xterm-256color"},
    )
    try:
        shown = b""
        while b"Target" not in shown:
            shown = shown[-10:] + os.read(ours, 1 << 16)
        yield ours, time.perf_counter() - start
    finally:
        process.kill()
        process.wait()


def answer(terminal: int, key: str) -> float:
    """Milliseconds until the screen has changed. What comes after that is let pass."""
    start = time.perf_counter()
    os.write(terminal, key.encode())
    os.read(terminal, 1 << 16)
    taken = time.perf_counter() - start
    while select.select([terminal], [], [], 0.25)[0]:
        os.read(terminal, 1 << 16)
    return 1000 * taken


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        job, seconds = speed_job(folder, 10_000), []
        for _ in range(4):
            with screen(job, folder) as (_, taken):
                seconds.append(taken)
        print(f"First screen, 10,000 segments: {statistics.median(seconds[1:]):.2f} s", flush=True)
        with screen(faulty_job(folder, FINDINGS), folder) as (terminal, taken):
            print(f"First screen, {FINDINGS:,} findings: {taken:.2f} s")
            answer(terminal, "n")
            rounds = [[answer(terminal, key) for key in KEYS.values()] for _ in range(10)]
            times = dict(zip(KEYS, zip(*rounds, strict=True), strict=True))
            times["open the editor"] = (answer(terminal, "e"),)
            times["typing"] = tuple(answer(terminal, letter) for letter in "dix lettres")
            times["enter an edit"] = (answer(terminal, "\r"),)
        for key, taken in times.items():
            print(f"{key:<23}median {statistics.median(taken):4.0f} ms, worst {max(taken):4.0f} ms")


if __name__ == "__main__":
    main()
