from benchmarks.harness import Result, interleaved


def test_a_result_says_whether_it_met_its_target():
    assert "12.3x  met: at least 10x" in str(Result("Tick", 12.34, "x", at_least=10))
    assert "1,200 MB  MISSED: at most 500 MB" in str(Result("Memory", 1200, "MB", at_most=500))
    assert not Result("Broken", float("nan"), at_most=1).met


def test_jobs_take_turns_and_the_warm_up_is_not_counted():
    calls = []

    def job(cost):
        return lambda: calls.append(cost if len(calls) >= 4 else 100)

    assert interleaved(job(1), job(3), rounds=1, calls=2, clock=lambda: sum(calls)) == [1, 3]
    assert calls[4:] == [1, 1, 3, 3]
