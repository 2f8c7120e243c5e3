"""Spreads the batches of a large job over the processor's cores."""

import atexit
import gc
import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, islice
from threading import Thread
from typing import Any, TypeVar

from msgspec import msgpack

# A shorter job is done before other processes would have started.
_BATCHES_WORTH_SHARING = 6
# So many batches wait for each worker. With more to hand, the main process does one itself.
_BACKLOG = 3
# It stops to wait only when so many are held up behind an unfinished one.
_MOST_HELD_UP = 50

_Batch = TypeVar("_Batch")
_Result = TypeVar("_Result")

_work: Callable[[Any], object]
_batch_type: type


@contextmanager
def not_collecting() -> Iterator[None]:
    """Pause the search for cycles. Checking makes none, and it would take a tenth of the time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_collecting and not gc.get_freeze_count():
            # This makes all that was made old at once, where the next search would read it all.
            gc.freeze()
            gc.unfreeze()
        if was_collecting:
            gc.enable()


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
    from concurrent.futures import Future, ProcessPoolExecutor

    pending: deque[tuple[_Batch, Future[bytes] | _Result]] = deque()

    def is_unfinished(result: object) -> bool:
        return isinstance(result, Future) and not result.done()

    def oldest() -> tuple[_Batch, _Result]:
        batch, result = pending.popleft()
        if isinstance(result, Future):
            return batch, msgpack.decode(result.result(), type=result_type)
        return batch, result

    workers = processes - 1
    pool = ProcessPoolExecutor(workers, initializer=_start, initargs=(_Parcel(work, batch_type),))
    try:
        # On Windows a worker takes a second to start, and gets no batch until one has answered.
        greetings = [pool.submit(int) for _ in range(workers)]
        for batch in chain(first, batches):
            backlog = sum(is_unfinished(result) for _, result in pending)
            if backlog < _BACKLOG * workers and any(map(Future.done, greetings)):
                pending.append((batch, pool.submit(_do, msgpack.encode(batch))))
            else:
                pending.append((batch, work(batch)))
            while pending and (len(pending) > _MOST_HELD_UP or not is_unfinished(pending[0][1])):
                yield oldest()
        while pending:
            yield oldest()
    finally:
        pool.shutdown(cancel_futures=True)


class _Parcel:
    """What a worker needs. One that is forked inherits it, and one that is spawned gets bytes.

    The main process waits while a worker reads its arguments, so they must not need imports.
    """

    def __init__(self, work: Callable[[Any], object], batch_type: type) -> None:
        self.contents = work, batch_type

    @cached_property
    def _pickled(self) -> bytes:
        return pickle.dumps(self.contents)

    def __reduce__(self) -> tuple[type[bytes], tuple[bytes]]:
        return bytes, (self._pickled,)


def _start(parcel: _Parcel | bytes) -> None:
    global _work, _batch_type
    # The main process answers Ctrl-C for all.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    # It looks for no cycles, not even as it ends, when the main process would wait for that.
    gc.disable()
    atexit.register(gc.freeze)
    _work, _batch_type = pickle.loads(parcel) if isinstance(parcel, bytes) else parcel.contents


def _end_with_parent() -> None:
    """End a worker when the main process is killed, as it would otherwise wait for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _do(batch: bytes) -> bytes:
    """Work on a batch. Records travel as MessagePack, which is far faster than pickle."""
    return msgpack.encode(_work(msgpack.decode(batch, type=_batch_type)))
