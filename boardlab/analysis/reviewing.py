"""The review of a match: each player's chance to win as it went on, and whether luck or choice moved it."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, pairwise, product
from operator import sub
from statistics import fmean
from typing import Any, NamedTuple

from boardlab.analysis.batches import Progress, Run
from boardlab.analysis.checks import match_of
from boardlab.analysis.choices import futures_bot
from boardlab.analysis.deviations import Deviation, deviations
from boardlab.analysis.display import DataFrame, bot_label, data_frame
from boardlab.analysis.intervals import share_gap, wilson
from boardlab.analysis.luck_events import describe_luck
from boardlab.engine.futures import Branch, Future, future_seed, turn_starts
from boardlab.engine.game import Bot
from boardlab.engine.luck import fraction
from boardlab.engine.match import Match
from boardlab.engine.scripted import Snapshot
from boardlab.engine.setup import Setup
from boardlab.language import in_language, tr

MOST_TURNS_ONE_BY_ONE = 64
MOST_ROUNDS = 12
MOST_DEVIATIONS = 64  # Tried in each future. Beyond this, each future tries a sample of them.
TURNS_TO_SPEND = 160_000  # Counted, and not timed, so that a review is the same on every machine.
FEWEST_FUTURES, MOST_FUTURES = 100, 1000


class Row(NamedTuple):
    """One player's chance after one stretch of play, and what moved it."""

    turn: int
    player: str
    chance: float
    low: float
    high: float
    luck: float
    choice: float
    round: int
    luck_margin: float
    choice_margin: float
    luck_clear: bool
    choice_clear: bool
    text: str


class Stretch(NamedTuple):
    """The turns between two positions at which the chances are estimated."""

    after_turn: int
    end: Snapshot
    deviations: list[Deviation]
    tried: int  # How many of them each future tries.

    @property
    def weight(self) -> float:
        """How many deviations each one that is tried stands for."""
        return len(self.deviations) / self.tried if self.tried else 1


def review(
    match: Match,
    *,
    games: int | None = None,
    seed: int = 0,
    bot: str | Bot | None = None,
    jobs: int = 1,
    progress: Progress = None,
) -> DataFrame:
    """Each player's chance to win after each turn, if `bot` played every seat from there on.

    Each swing is split in two. `choice` is what the answers given were worth beside the bot's, before
    their dice were rolled; `luck` is the rest. Only what is marked clear is more than noise.
    `games` is the number of futures from each position: by default, fewer for a longer game.
    """
    rows, about = review_rows(match, games, seed, bot, jobs, progress)
    return data_frame(rows, **about)


def review_rows(
    match: Match, games: int | None, seed: int, bot: str | Bot | None, jobs: int, progress: Progress
) -> tuple[list[Row], dict[str, Any]]:
    """The rows and the `attrs` of `review`, as plain data."""
    match, run = match_of(match, "review"), Run(1 if games is None else games, seed, jobs, progress)
    name, plays = futures_bot(match, bot)
    starts = turn_starts(match)
    if match.unrevealed:  # In a panel the rules run ahead of what people have seen.
        starts = [start for start in starts if start.turn < match.frame.turns_done]
    with in_language(match.language):
        stretches = _stretches(starts, deviations(match, starts, plays, name))
    futures = _Futures(match.setup, match.seed, stretches, plays)
    if games is None:
        run.games = futures.affordable()
    played = chain.from_iterable(run.play(partial(futures.play, run.seed), tr("Review"), tr("futures")))
    with in_language(match.language):
        return _rows(match, stretches, list(zip(*played, strict=True))), {
            "bot": name,
            "games": run.games,
            "title": match.game.title,
            "language": match.language,
            "step": "turn" if len(stretches) == len(starts) else "round",
            "note": tr(
                "Chances if the {bot} bot took over for every player, in {games} futures with fresh luck. "
                "Choice is measured against that bot's answers. Swings not marked may be noise.",
                bot=bot_label(name),
                games=run.games,
            ),
        }


def _stretches(starts: list[Snapshot], found: list[Deviation]) -> list[Stretch]:
    """One for each turn or, in a long game, for some rounds. The first ends before the set-up."""
    looks = starts
    if starts[-1].turn > MOST_TURNS_ONE_BY_ONE:
        round_ends = list({start.round: start for start in starts}.values())
        stride = (len(round_ends) - 1) / MOST_ROUNDS
        picked = sorted({round(step * stride) for step in range(MOST_ROUNDS + 1)})
        looks = [starts[0], *(round_ends[index] for index in picked)]
    allowed = MOST_DEVIATIONS if len(found) <= MOST_DEVIATIONS else max(1, MOST_DEVIATIONS // len(looks))
    stretches = []
    for before, end in pairwise([looks[0], *looks]):
        within = [deviation for deviation in found if before.turn < deviation.turn <= end.turn]
        stretches.append(Stretch(before.turn, end, within, min(allowed, len(within))))
    return stretches


class _Result(NamedTuple):
    """What one future says about one stretch."""

    won: list[bool]  # By seat.
    gains: dict[int, list[int]]  # By deviation tried and by seat: wins as played, less the bot's.


class _Futures(NamedTuple):
    setup: Setup
    real_seed: int
    stretches: Sequence[Stretch]
    bot: Bot

    def affordable(self) -> int:
        """A number of futures that keeps the work about the same for any game."""
        trials = [self._from(Branch(self.stretches[0].end), future_seed(0, number)) for number in range(5)]
        for trial in trials:
            trial.play_out()
        length = max(self.stretches[-1].end.turn, *(trial.turn for trial in trials))
        turns = sum((1 + 2 * part.tried) * (1 + length - part.end.turn) for part in self.stretches)
        return min(MOST_FUTURES, max(FEWEST_FUTURES, TURNS_TO_SPEND // turns // 50 * 50))

    def play(self, seed: int, numbers: range) -> list[list[_Result]]:
        """By future and stretch."""
        steps = range(len(self.stretches))
        return [[self._result(step, future_seed(seed, number)) for step in steps] for number in numbers]

    def _result(self, step: int, luck: int) -> _Result:
        _, end, found, tried = self.stretches[step]
        result = _Result(self._from(Branch(end), luck).winners(), {})
        # A run of deviations from a random start, so that each is as likely to be tried as any other.
        offset = int(fraction(luck, f"tried/{step}") * len(found))
        for index in ((offset + count) % len(found) for count in range(tried)):
            played, advised, *_ = found[index]
            won = result.won if played == Branch(end) else self._from(played, luck).winners()
            result.gains[index] = list(map(sub, won, self._from(advised, luck).winners()))
        return result

    def _from(self, branch: Branch, luck: int) -> Future:
        return Future(self.setup, self.real_seed, branch, luck, self.bot, in_step=True)


def _rows(match: Match, stretches: list[Stretch], results: Sequence[Sequence[_Result]]) -> list[Row]:
    """`results` go by stretch, then by future."""
    wins, choices, lucks = {}, {}, {}  # By stretch and seat, each a list with a number for each future.
    for step, seat in product(range(len(stretches)), range(len(match.players))):
        at, weight = (step, seat), stretches[step].weight
        wins[at] = [result.won[seat] for result in results[step]]
        choices[at] = [weight * sum(gain[seat] for gain in result.gains.values()) for result in results[step]]
        lucks[at] = list(map(sub, map(sub, wins[at], wins[max(0, step - 1), seat]), choices[at]))
    looks = max(1, sum(map(any, [*lucks.values(), *choices.values()])))
    rows = []
    for (step, seat), won in wins.items():
        part, player, chance = stretches[step], match.players[seat], fmean(won)
        interval = (chance,) * 3 if part.end.places else wilson(chance, len(won))
        luck, luck_margin = _swing(lucks[step, seat], looks, part.weight) if step else (0.0, 0.0)
        choice, choice_margin = _swing(choices[step, seat], looks, part.weight) if part.tried else (0.0, 0.0)
        luck_clear, choice_clear = abs(luck) > luck_margin, abs(choice) > choice_margin
        text = [_describe_choice(part.deviations, results[step], seat, choice)] if choice_clear else []
        text += [describe_luck(match, player, part.after_turn, part.end.turn)] if luck_clear else []
        marks = (part.end.round, luck_margin, choice_margin, luck_clear, choice_clear, " ".join(text))
        rows.append(Row._make((part.end.turn, player, *interval, luck, choice, *marks)))
    return rows


def _swing(by_future: list[float], looks: int, weight: float) -> tuple[float, float]:
    """The mean, and a margin that reaches as far from it as the interval does."""
    mean, (centre, margin) = fmean(by_future), share_gap(by_future, looks, weight)
    return mean, margin + abs(mean - centre)


def _describe_choice(found: list[Deviation], results: Sequence[_Result], seat: int, swing: float) -> str:
    """The answer that did most to move the chance in the direction of `swing`."""

    def worth(index: int) -> float:
        return swing * sum(result.gains[index][seat] for result in results if index in result.gains)

    sentence = found[max(range(len(found)), key=worth)].sentence
    if len(found) == 1:
        return sentence
    return sentence + " " + tr("It is one of {answers} answers unlike the bot's.", answers=len(found))
