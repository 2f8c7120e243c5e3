"""Spreads the batches of a large job over the processor's cores."""

import gc
import os
import signal
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from threading import Thread
from typing import TYPE_CHECKING

from msgspec import msgpack

from termqa.checking.checker import Checker, Outcome
from termqa_importers.records import Segment

if TYPE_CHECKING:
    from concurrent.futures import Future

# A shorter job is done before other processes would have started.
_BATCHES_WORTH_SHARING = 6

_checker: Checker


def outcomes(
    checker: Checker, batches: Iterator[list[Segment]], processes: int
) -> Iterator[Outcome]:
    """In the order of the batches, of which only a few are in memory at a time."""
    first = list(islice(batches, _BATCHES_WORTH_SHARING))
    if processes < 2 or len(first) < _BATCHES_WORTH_SHARING:
        yield from (checker.check(batch) for batch in chain(first, batches))
        return
    from concurrent.futures import ProcessPoolExecutor

    pending: deque[Future[bytes]] = deque()
    pool = ProcessPoolExecutor(processes, initializer=_start, initargs=(checker,))
    try:
        for batch in chain(first, batches):
            pending.append(pool.submit(_check, msgpack.encode(batch)))
            if len(pending) > 3 * processes:
                yield _outcome(pending.popleft())
        yield from map(_outcome, pending)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(checker: Checker) -> None:
    global _checker
    _checker = checker
    # The main process answers Ctrl-C for all.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    # Checking makes no cycles, and looking for them among the known words takes much of its time.
    gc.disable()


def _end_with_parent() -> None:
    """A pool's workers would otherwise wait for ever after the main process is killed."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _check(batch: bytes) -> bytes:
    """Records travel as MessagePack, in a fraction of the time that pickling them takes."""
    return msgpack.encode(_checker.check(msgpack.decode(batch, type=list[Segment])))


def _outcome(future: "Future[bytes]") -> Outcome:
    return msgpack.decode(future.result(), type=Outcome)
