"""How fast `simulate` plays each game, against OpenSpiel's C++ Pig. Needs `pip install open-spiel`.

python benchmarks/speed.py [GAME ...]
"""

import statistics
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial

import pyspiel

import boardlab as bl
from boardlab.engine.game import Bot
from boardlab.engine.luck import dice
from boardlab.kit import Question, View

ROUNDS = 5
ROLL, STOP = 0, 1
# The bots, the games in a round, and the target: for Pig in games a second, for the rest in turns.
CASES = {
    "pig": (["hold_at_20"] * 2, 10_000, 0.5),
    "bootstraps": (["careful", "student", "gambler", "helper"], 2_000, 0.12),
    "yes_we_can": (["planner", "one_die", "two_dice", "planner"], 1_000, 0.12),
    "politraces": (["candidate", "kingmaker", "oligarch", "candidate", "random"], 60, 0.04),
}


def peer(games: int, seed: int) -> int:
    """Hold at 20, and return the turns played. The loop asks C++ nothing that it can count itself."""
    new_state = pyspiel.load_game("pig").new_initial_state
    rolls, turns = dice(seed, "peer"), 0
    for _ in range(games):
        state = new_state()
        act = state.apply_action
        mine = theirs = 0
        while theirs < 100:
            at_risk, enough = 0, 20 if mine < 80 else 100 - mine
            for face in rolls:
                act(ROLL)
                act(face - 1)
                if face == 1:
                    break
                at_risk += face
                if at_risk >= enough:
                    act(STOP)
                    mine += at_risk
                    break
            mine, theirs, turns = theirs, mine, turns + 1
    assert state.is_terminal()
    return turns


def idle(view: View, question: Question) -> object:
    return question.default


def ours(game: str, games: int, seed: int, bots: Sequence[str | Bot] = ()) -> int:
    results = bl.simulate(game, bots or CASES[game][0], games=games, seed=seed, progress=False).results
    return int(results[results.seat == 1].turns.sum())


def rates(play: Callable[[int, int], int], games: int, seed: int) -> tuple[float, float]:
    """Games and turns in a second of CPU time."""
    began = time.process_time()
    turns = play(games, seed)
    spent = time.process_time() - began
    return games / spent, turns / spent


def report(label: str, play: Callable[[int, int], int], games: int, unit: int) -> None:
    play(games // 10, ROUNDS)
    pairs = [(rates(play, games, seed)[unit], rates(peer, 10_000, seed)[unit]) for seed in range(ROUNDS)]
    ratios = sorted(our / their for our, their in pairs)
    print(
        f"{label:32} {statistics.median(ratios):.3f} of the peer's {('games', 'turns')[unit]} a second "
        f"(rounds {ratios[0]:.3f} to {ratios[-1]:.3f}); "
        f"{statistics.median(our for our, _ in pairs):,.0f} against "
        f"{statistics.median(their for _, their in pairs):,.0f}"
    )


def main() -> None:
    for game in sys.argv[1:] or CASES:
        bots, games, target = CASES[game]
        report(f"{game}, target {target}", partial(ours, game), games, 0 if game == "pig" else 1)
        if game != "pig":
            # No tuning of the bots could do better than this.
            report(
                "  with bots that never think", partial(ours, game, bots=[idle] * len(bots)), games // 2, 1
            )


if __name__ == "__main__":
    main()
