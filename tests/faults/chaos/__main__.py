"""Games on two nodes behind a round-robin proxy, under seeded faults, checked against what is stored.

python -m tests.faults.chaos --faults 1000 --seed 1
"""

import argparse
import itertools
import statistics
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor

from tests.faults.chaos.deployments import DEPLOYMENTS
from tests.faults.chaos.run import run_once

FAULTS_PER_RUN = 50


def report(results):
    played, waits_s = Counter(), defaultdict(list)
    for _, games, waits in results:
        played += games
        for fault, times in waits.items():
            waits_s[fault] += times
    games = ", ".join(f"{count:,} {kind}" for kind, count in sorted(played.items()))
    print(f"{sum(moves for moves, _, _ in results):,} acknowledged moves in {games}: each is stored once.")
    print("| Fault | Times | Longest wait for a move: median | Worst |\n|---|---|---|---|")
    for fault, times in sorted(waits_s.items()):
        print(f"| {fault} | {len(times)} | {statistics.median(times):.1f} s | {max(times):.1f} s |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deployments", nargs="*", help=f"of {', '.join(DEPLOYMENTS)}; they take turns")
    parser.add_argument(
        "--faults", type=int, default=200, help=f"in all, {FAULTS_PER_RUN} to a fresh deployment"
    )
    parser.add_argument("--seed", type=int, default=1, help="of the first run; the next ones count on")
    parser.add_argument("--at-once", type=int, default=1, help="runs")
    options = parser.parse_args()
    counts = [min(FAULTS_PER_RUN, left) for left in range(options.faults, 0, -FAULTS_PER_RUN)]
    names = itertools.cycle(options.deployments or DEPLOYMENTS)
    with ProcessPoolExecutor(options.at_once) as pool:
        report(list(pool.map(run_once, names, itertools.count(options.seed), counts)))
