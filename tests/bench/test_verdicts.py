import pytest

from bench.verdicts import Runs, compare, every_run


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
        ("server_cpu", {}, {"server_cpu": 0}, "no verdict: nothing to compare with"),
        ("mover_p99_ms", {}, {"saturated": 1}, "no verdict: baseline overloaded"),
        ("mover_p99_ms", {}, {"late_p99_ms": 20}, "no verdict: the load fell behind"),
    ],
)
def test_medians_decide_but_one_fault_is_a_miss_and_a_sick_baseline_no_win(name, ours, baseline, expected):
    assert judge(name, ours, baseline) == expected


def test_a_target_for_every_run_is_missed_by_one_and_shows_that_run():
    ours = Runs(False, [{"mover_p99_ms": it} for it in (5, 12, 20)])
    baseline = Runs(True, [{"mover_p99_ms": it} for it in (50, 40, 200)])
    line = every_run("", 0.2, "mover_p99_ms", ours, baseline)
    assert (line.figure, line.verdict) == ("0.30× (12.0 / 40.0 ms)", "missed")
    assert every_run("", 0.3, "mover_p99_ms", ours, baseline).verdict == "met"


@pytest.mark.parametrize(
    ("watchers", "racers", "note"),
    [(50, 50, ""), (98, 99, "; ticks differ: 98 / 50 ms"), (50, 121, "; ticks differ: 50–121 / 50 ms")],
)
def test_a_ratio_says_if_the_ticks_differ(watchers, racers, note):
    ours = Runs(False, [{"server_us": 1, "watcher_tick_ms": watchers, "racer_tick_ms": racers}])
    baseline = Runs(True, [{"server_us": 2, "watcher_tick_ms": 50, "racer_tick_ms": 50}])
    assert compare("", 1, "server_us", ours, baseline).figure == f"0.50× (1.0 / 2.0 µs){note}"
