"""How fast `simulate` plays each game, against OpenSpiel's C++ Pig. Needs `pip install open-spiel`.

python benchmarks/speed.py [GAME ...]
"""

import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pyspiel

import boardlab as bl
from boardlab.engine.game import Bot, Game
from boardlab.engine.luck import dice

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


def ours(game: Game, games: int, seed: int) -> int:
    results = bl.simulate(game, CASES[game.id][0], games=games, seed=seed, progress=False).results
    return int(results[results.seat == 1].turns.sum())


def with_free_bots(game: Game, games: int) -> Game:
    """Its bots only repeat what the real ones will answer in `report`. No tuning of bots could beat that."""
    answers = []

    def noting(bot: Bot) -> Bot:
        return lambda view, question: answers.append(answer := bot(view, question)) or answer

    noted = replace(game, bots={name: noting(bot) for name, bot in game.bots.items()})
    for seed in range(ROUNDS + 1):
        ours(noted, games, seed)
    coming = iter(answers)
    return replace(game, bots=dict.fromkeys(game.bots, lambda view, question: next(coming)))


def rates(play: Callable[[int, int], int], games: int, seed: int) -> tuple[float, float]:
    """Games and turns in a second of CPU time."""
    began = time.process_time()
    turns = play(games, seed)
    spent = time.process_time() - began
    return games / spent, turns / spent


def report(label: str, game: Game, games: int) -> None:
    unit = 0 if game.id == "pig" else 1
    pairs = [
        (rates(partial(ours, game), games, seed)[unit], rates(peer, 10_000, seed)[unit])
        for seed in range(ROUNDS + 1)
    ][1:]  # The first round only warms up.
    ratios = sorted(our / their for our, their in pairs)
    print(
        f"{label:32} {statistics.median(ratios):.3f} of the peer's {('games', 'turns')[unit]} a second "
        f"(rounds {ratios[0]:.3f} to {ratios[-1]:.3f}); "
        f"{statistics.median(our for our, _ in pairs):,.0f} against "
        f"{statistics.median(their for _, their in pairs):,.0f}"
    )


def main() -> None:
    for name in sys.argv[1:] or CASES:
        game, (_, games, target) = bl.catalog()[name], CASES[name]
        report(f"{name}, target {target}", game, games)
        report("  with bots that cost nothing", with_free_bots(game, games), games)


if __name__ == "__main__":
    main()
