import pytest

from bench.verdicts import Runs, compare


def judge(name, ours, baseline):
    mine = Runs(False, [{name: 1}, {name: 1}, {name: 1} | ours])
    return compare("", 0.5, name, mine, Runs(True, [{name: 4} | baseline])).verdict


@pytest.mark.parametrize(
    ("name", "ours", "baseline", "expected"),
    [
        ("server_cpu", {}, {}, "met"),
        ("server_cpu", {}, {"server_cpu": 1.9}, "missed"),
        ("server_cpu", {"server_cpu": 100}, {}, "met"),
        ("server_cpu", {"undelivered": 1}, {}, "missed: 1 undelivered"),
        ("server_cpu", {}, {"saturated": 1}, "met; baseline overloaded"),
        (
            "server_cpu",
            {},
            {"saturated": 1, "undelivered": 9},
            "met; baseline overloaded, so the true ratio is lower",
        ),
        ("server_cpu", {}, {"wrong_views": 2}, "no verdict: baseline 2 wrong views"),
        ("mover_p99_ms", {}, {"saturated": 1}, "no verdict: baseline overloaded"),
        ("mover_p99_ms", {}, {"late_p99_ms": 20}, "no verdict: the load fell behind"),
    ],
)
def test_medians_decide_but_one_fault_is_a_miss_and_a_sick_baseline_no_win(name, ours, baseline, expected):
    assert judge(name, ours, baseline) == expected
