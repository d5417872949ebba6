"""What pairing gains, and how simulations grow: over cores, over games and in memory.

python benchmarks/laboratory.py [--quick]

Run it on an idle machine with two cores or more. `--quick` only shows that it runs, and judges nothing.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from math import hypot

import boardlab as bl

GAME, BOTS = "bootstraps", ["careful"] * 4
POLICIES = ("basic_income", "minimum_wage", "rent_cap", "free_college", "event_insurance")

# A process of its own, so that the peak is that of one simulation and its tables alone.
MEMORY = """
import resource, sys
import boardlab as bl
runs = bl.simulate({game!r}, {bots!r}, games={games}, progress=False)
runs.results, runs.details, runs.flows, runs.summary()
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""


def narrowing(games: int) -> None:
    """The width of a difference's interval with separate luck, over its width with the same luck."""
    variants = {"none": {}} | {policy: {"house_rules": {policy: True}} for policy in POLICIES}
    runs = bl.compare(GAME, BOTS, variants=variants, games=games, progress=False)
    measures = ["won", "money"]
    # Two independent runs would give a difference whose margin is their own two, added as squares.
    own, paired = (
        table.set_index(["variant", "measure"]).eval("high - low")
        for table in (runs.levels("all", measures), runs.summary("all", measures))
    )
    print(f"Pairing, {games:,} games: times narrower (and so, squared, times fewer games)")
    for policy in POLICIES:
        ratios = {
            name: hypot(own["none", name], own[policy, name]) / paired[policy, name] for name in measures
        }
        print(
            f"  {policy:16}", *(f"{name} {ratio:4.1f} ({ratio**2:3.0f})  " for name, ratio in ratios.items())
        )


def play(games: int, jobs: int = 1) -> object:
    return bl.simulate(GAME, BOTS, games=games, jobs=jobs, progress=False).results


def ratio(
    top: Callable[[], object], bottom: Callable[[], object], clock: Callable[[], float], rounds: int
) -> float:
    """The median, over interleaved rounds, of the time of `top` over that of `bottom`."""

    def seconds(work: Callable[[], object]) -> float:
        began = clock()
        work()
        return clock() - began

    return statistics.median(seconds(top) / seconds(bottom) for _ in range(rounds))


def peak_megabytes(games: int) -> float:
    script = MEMORY.format(game=GAME, bots=BOTS, games=games)
    return int(subprocess.check_output([sys.executable, "-c", script])) / 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small sizes, and one round")
    quick = parser.parse_args().quick
    unit, rounds = (50, 1) if quick else (1000, 5)

    narrowing(4 * unit)
    play(unit, jobs=2)  # Starts the workers.
    cores = ratio(partial(play, 5 * unit), partial(play, 5 * unit, 2), time.perf_counter, rounds)
    growth = ratio(partial(play, 10 * unit), partial(play, unit), time.process_time, rounds)
    memory = peak_megabytes(100 * unit)
    findings = [
        (f"Two jobs against one, wall time: {cores:.2f} times as fast", "at least 1.5", cores >= 1.5),
        (f"Ten times the games, CPU time: {growth:.2f} times as long", "at most 11", growth <= 11),
        (f"Peak memory for {100 * unit:,} games: {memory:.0f} MB", "under 500", memory < 500),
    ]
    for finding, target, is_met in findings:
        print(finding if quick else f"{finding} (target {target}: {'met' if is_met else 'MISSED'})")
    return 0 if quick or all(is_met for *_, is_met in findings) else 1


if __name__ == "__main__":
    sys.exit(main())
