"""What each answer to the open question is worth, by playing on from it many times."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from operator import sub

from boardlab.analysis.batches import Progress, Run
from boardlab.analysis.checks import match_of
from boardlab.analysis.display import DataFrame, data_frame
from boardlab.analysis.intervals import share_gap, wilson
from boardlab.engine.futures import Branch, Future, future_seed
from boardlab.engine.game import Bot
from boardlab.engine.match import Match
from boardlab.engine.setup import Setup, bot_name, register
from boardlab.errors import BadSetup
from boardlab.language import tr

KINDS = {"amount": "an amount", "bundle": "a bundle of things", "offer": "an offer"}


def odds(
    match: Match,
    *,
    games: int = 1000,
    seed: int = 0,
    bot: str | Bot | None = None,
    jobs: int = 1,
    progress: Progress = None,
) -> DataFrame:
    """For each option of the open choice, the asked player's chance to win, with its 95% interval.

    `bot` plays every seat from then on, `games` times for each option, with the same fresh luck for each.
    `worse` marks the options that are clearly below the best.
    """
    match, run = match_of(match, "odds"), Run(games, seed, jobs, progress)
    name, plays = futures_bot(match, bot)
    question = match.question
    if match.unrevealed:
        raise BadSetup("No choice is on show yet. Press on in the panel until it asks a question.")
    if question is None:
        raise BadSetup("The game is over, so there is no choice to weigh. Try boardlab.review(match).")
    if question.private:
        raise BadSetup(
            "This question is private, and its odds could give away what others answered in secret."
        )
    if question.kind != "choice":
        raise BadSetup(
            f"odds weighs the options of a choice, but {question.player} is asked for {KINDS[question.kind]}."
        )
    seat = match.players.index(question.player)
    # If others were asked at the same time, their answers are still hidden, so the bot answers for them.
    start, inputs = match.progress.start, match.progress.inputs_before_questions
    branches = [Branch(start, inputs, key, seat) for key in question.options]
    work = partial(_wins, match.setup, match.seed, branches, plays, seat, run.seed)
    wins = list(zip(*chain.from_iterable(run.play(work, tr("Odds"), tr("futures"))), strict=True))
    best = max(wins, key=sum)
    pairs = max(1, len(wins) * (len(wins) - 1) // 2)  # The best was picked by looking at every pair.
    rows = []
    for key, won in zip(question.options, wins, strict=True):
        gap, margin = share_gap(map(sub, best, won), pairs)
        rows.append((key, *wilson(sum(won) / run.games, run.games), question.label(key), gap > margin))
    columns = ["answer", "chance", "low", "high", "label", "worse"]
    return data_frame(
        rows,
        columns,
        bot=name,
        games=run.games,
        player=question.player,
        title=match.game.title,
        language=match.language,
    )


def futures_bot(match: Match, bot: str | Bot | None) -> tuple[str, Bot]:
    """The name and the function of the bot that plays every seat of the futures."""
    functions = dict(match.game.bots)
    key = register(functions, match.game, match.game.default_bot if bot is None else bot)
    return bot_name(key), functions[key]


def _wins(
    setup: Setup, real_seed: int, branches: Sequence[Branch], bot: Bot, seat: int, seed: int, numbers: range
) -> list[list[bool]]:
    """Whether `seat` won, by future and branch."""
    return [
        [Future(setup, real_seed, branch, luck, bot).winners()[seat] for branch in branches]
        for luck in (future_seed(seed, number) for number in numbers)
    ]
