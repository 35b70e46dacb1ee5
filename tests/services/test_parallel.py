import os
from contextlib import closing
from functools import partial
from itertools import count, islice
from operator import call

import pytest

from decklog.services.parallel import in_order
from decklog.services.problems import Problem


def test_results_come_in_order_and_items_are_taken_only_as_needed():
    items = count()
    with closing(in_order(str, items, few=2, workers=2)) as results:
        assert list(islice(results, 100)) == list(map(str, range(100)))
    assert next(items) <= 110


@pytest.mark.parametrize(("items", "workers", "inline"), [(3, 2, True), (9, 1, True), (4, 2, False)])
def test_processes_are_started_only_for_many_items_and_cores(items, workers, inline):
    pids = list(in_order(call, [os.getpid] * items, few=3, workers=workers))
    assert [pid == os.getpid() for pid in pids] == [inline] * items


def test_a_jobs_error_comes_in_its_place():
    results = in_order(int, ["1", "two", "3"], few=0, workers=2)
    assert next(results) == 1
    with pytest.raises(ValueError, match="two"):
        next(results)


def test_a_worker_that_dies_is_reported():
    with pytest.raises(Problem, match="worker process died"):
        list(in_order(call, [partial(os._exit, 1)], few=0, workers=2))


def test_few_large_items_are_taken_ahead():
    items = iter(range(100))
    with closing(in_order(abs, items, few=8, workers=2, size=lambda item: 20 * 2**20)) as results:
        assert next(results) == 0
        assert next(items) == 2
