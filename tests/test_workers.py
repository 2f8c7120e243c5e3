"""Sharing batches among processes, whether those are forked or spawned."""

import multiprocessing
import os
import time
from itertools import count

import pytest

from termqa.jobs.workers import shared_out


@pytest.fixture(params=multiprocessing.get_all_start_methods())
def start_method(request):
    usual = multiprocessing.get_start_method()
    multiprocessing.set_start_method(request.param, force=True)
    yield
    multiprocessing.set_start_method(usual, force=True)


def squared(number):
    time.sleep(0.005)
    return number * number, os.getpid()


def failing_in_a_worker(number):
    if multiprocessing.parent_process():
        raise ValueError("no luck")
    return squared(number)


def test_results_come_in_order_from_a_worker_and_from_the_main_process(start_method):
    makers = set()
    results = shared_out(squared, count(), int, tuple[int, int], 2)
    for number, (batch, (square, maker)) in zip(range(10_000), results, strict=False):
        assert (batch, square) == (number, number * number)
        makers.add(maker)
        if len(makers) == 2 and number > 30:
            break
    results.close()
    assert len(makers) == 2
    assert os.getpid() in makers
    assert not multiprocessing.active_children()


def test_no_batch_is_lost_at_the_end(start_method):
    results = shared_out(squared, iter(range(100)), int, tuple[int, int], 3)
    assert [square for _, (square, _) in results] == [n * n for n in range(100)]


def test_a_workers_error_is_raised(start_method):
    with pytest.raises(ValueError, match="no luck"):
        list(shared_out(failing_in_a_worker, iter(range(10_000)), int, tuple[int, int], 2))
