"""Computer racers on no-guess boards: their pace, and the CPU time that planning a run takes.

python -m bench.solver.racers
"""

import time
from statistics import mean, quantiles

from minerace.rules.board import PRESETS
from minerace.rules.measures import Measures
from minerace.rules.seeds import race_start
from minerace.solver.no_guess import generate
from minerace.solver.racer import LEVEL_NAMES, plan

RUNS = 200


def main() -> None:
    print("| Board | Level | 3BV/s | Seconds (5%, 95%) | Clicks/s | Efficiency | CPU ms |")
    for name in ("beginner", "large", "classic"):
        board = PRESETS[name]
        starts = {seed: race_start(seed, board) for seed in map(str, range(RUNS))}
        for level, level_name in LEVEL_NAMES.items():
            runs = []
            for seed, start in starts.items():
                layout = generate(seed, board, start)
                assert layout is not None
                before = time.process_time()
                moves = plan(layout, start, level, seed, "out")
                cpu_ms = (time.process_time() - before) * 1000
                bbbv, seconds, clicks = Measures(layout).bbbv, moves[-1].ms / 1000, len(moves) + 1
                runs.append((bbbv / seconds, seconds, clicks / seconds, bbbv / clicks, cpu_ms))
            pace, seconds, clicking, efficiency, cpu_ms = map(mean, zip(*runs, strict=True))
            cuts = quantiles([run[1] for run in runs], n=20)
            print(
                f"| {name} | {level} {level_name} | {pace:.2f} "
                f"| {seconds:.1f} ({cuts[0]:.1f}, {cuts[-1]:.1f}) "
                f"| {clicking:.1f} | {efficiency:.0%} | {cpu_ms:.1f} |"
            )


if __name__ == "__main__":
    main()
