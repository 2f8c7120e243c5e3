"""Spreads the batches of a large job over the processor's cores."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator
from itertools import chain, islice
from threading import Thread
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import msgpack

if TYPE_CHECKING:
    from concurrent.futures import Future

# A shorter job is done before other processes would have started.
_BATCHES_WORTH_SHARING = 6

_Batch = TypeVar("_Batch")
_Result = TypeVar("_Result")

_work: Callable[[Any], object]
_batch_type: type


def shared_out(
    work: Callable[[_Batch], _Result],
    batches: Iterator[_Batch],
    batch_type: type[_Batch],
    result_type: type[_Result],
    processes: int,
) -> Iterator[tuple[_Batch, _Result]]:
    """Do the work on each batch, in their order. Only a few are in memory at a time."""
    first = list(islice(batches, _BATCHES_WORTH_SHARING))
    if processes < 2 or len(first) < _BATCHES_WORTH_SHARING:
        for batch in chain(first, batches):
            yield batch, work(batch)
        return
    from concurrent.futures import ProcessPoolExecutor

    pending: deque[tuple[_Batch, Future[bytes]]] = deque()

    def oldest() -> tuple[_Batch, _Result]:
        batch, future = pending.popleft()
        return batch, msgpack.decode(future.result(), type=result_type)

    pool = ProcessPoolExecutor(processes, initializer=_start, initargs=(work, batch_type))
    try:
        for batch in chain(first, batches):
            pending.append((batch, pool.submit(_do, msgpack.encode(batch))))
            if len(pending) > 3 * processes:
                yield oldest()
        while pending:
            yield oldest()
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[Any], object], batch_type: type) -> None:
    global _work, _batch_type
    _work, _batch_type = work, batch_type
    # The main process answers Ctrl-C for all.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    # The work makes no cycles, and looking for them among the known words takes much of its time.
    gc.disable()


def _end_with_parent() -> None:
    """End a worker when the main process is killed, as it would otherwise wait for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(batch: bytes) -> bytes:
    """Work on a batch. Records travel as MessagePack, which is far faster than pickle."""
    return msgpack.encode(_work(msgpack.decode(batch, type=_batch_type)))
