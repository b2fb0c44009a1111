import itertools
import os

import pytest

from training.jobs import in_parallel


def test_endless_work_comes_back_in_order_from_other_processes():
    results = in_parallel(lambda number: (number**2, os.getpid()), itertools.count(), jobs=2)
    squares, workers = zip(*itertools.islice(results, 20), strict=True)
    results.close()
    assert squares == tuple(number**2 for number in range(20))
    for worker in workers:
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)


def test_an_error_in_a_worker_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(in_parallel(lambda number: 1 / number, [2, 1, 0], jobs=2))
