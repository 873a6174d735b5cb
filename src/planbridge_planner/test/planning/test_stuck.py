import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from planbridge_planner.planning.stuck import Budget, NoPlanError


@pytest.mark.parametrize("searches", [1, 3])
def test_another_thread_gets_its_turns_before_long_searches_have_spent_their_budgets(searches):
    abandoned, all_are_long = threading.Event(), threading.Barrier(searches + 1)

    def search():
        with Budget(abandoned=abandoned) as budget:
            began = time.thread_time()
            while time.thread_time() - began < 0.1:
                pass
            all_are_long.wait()
            while True:
                sorted(range(200), key=str)  # about as much as a search does in a step
                budget.tick()

    with ThreadPoolExecutor(searches) as pool:
        running = [pool.submit(search) for _ in range(searches)]
        all_are_long.wait()
        for _ in range(100):
            time.sleep(0.001)
        ended = [each for each in running if each.done()]
        abandoned.set()
    assert not ended and all(isinstance(each.exception(), NoPlanError) for each in running)
