"""Many games in batches: here or on other cores, with a progress bar, and quick to stop."""

import os
import sys
import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from time import monotonic
from typing import Any, TypeVar

from boardlab.engine.box import Box, box_from_json
from boardlab.engine.game import Bot, Game
from boardlab.engine.setup import Setup
from boardlab.errors import BadSetup, quoted, whole_number
from boardlab.library import GAME_IDS, find_game

Result = TypeVar("Result")
Progress = bool | Callable[[int, int], object] | None

MOST_GAMES = 10_000_000
LARGEST_BATCH = 500
SECONDS_BEFORE_A_BAR = 2.0


class Travelling:
    """A set-up that goes to a worker as its recipe, so the worker can use the box that it already has."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def __reduce__(self) -> tuple[Any, ...]:
        setup, box = self.setup, self.setup.box
        built_in = box.game.id in GAME_IDS and find_game(box.game.id) is box.game
        game = box.game.id if built_in else box.game
        return _unpack, (game, box.edition_json, changed_rules(box), setup.names, setup.bots, setup.functions)


def changed_rules(box: Box) -> dict[str, Any]:
    """The house rules that differ from the edition's own."""
    usual = vars(box_from_json(box.game, box.edition_json, None).house_rules)
    return {name: value for name, value in vars(box.house_rules).items() if value != usual[name]}


def _unpack(
    game: str | Game,
    edition_json: str,
    rules: dict[str, Any],
    names: tuple[str, ...],
    bots: tuple[str | None, ...],
    functions: dict[str, Bot],
) -> Travelling:
    return Travelling(Setup(box_from_json(find_game(game), edition_json, rules), names, bots, functions))


@dataclass(frozen=True)
class Run:
    """How many games to play, and how. Making one checks it."""

    games: int
    seed: int
    jobs: int
    progress: Progress

    @classmethod
    def checked(cls, games: object, seed: object, jobs: object, progress: Progress) -> "Run":
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise BadSetup(f"progress must be True, False or a function, not {quoted(progress)}.")
        every_core = isinstance(jobs, int) and jobs == -1
        return cls(
            whole_number("games", games, 1, MOST_GAMES),
            whole_number("The seed", seed),
            -1 if every_core else whole_number("jobs (or -1, for every core)", jobs, 1),
            progress,
        )

    @cached_property
    def workers(self) -> int:
        if self.jobs == 1:
            return 1
        from joblib import effective_n_jobs

        cores: int = max(2, effective_n_jobs(-1))  # A slip such as jobs=1000 must not swamp a laptop.
        return cores if self.jobs == -1 else min(self.jobs, cores)

    def play(self, work: Callable[[range], Result], label: str, unit: str = "games") -> list[Result]:
        """What `work` gives for each batch of game numbers, in their order."""
        size = min(LARGEST_BATCH, max(1, self.games // 40))
        batches = [range(first, min(first + size, self.games)) for first in range(0, self.games, size)]
        results = []
        with self._reporter(label, unit) as report, closing(self._results(work, batches)) as coming:
            for number, result in enumerate(coming):
                results.append(result)
                report(batches[number].stop, self.games)
        return results

    def _results(self, work: Callable[[range], Result], batches: list[range]) -> Generator[Result]:
        if self.workers == 1:
            yield from map(work, batches)
            return
        from pickle import PicklingError

        from joblib import Parallel, delayed

        # Left early, by an interrupt or an error, joblib's generator ends its workers.
        coming = Parallel(self.workers, return_as="generator")(map(delayed(work), batches))
        try:
            for result in coming:  # noqa: UP028 - `yield from` would close it before the warning is hushed
                yield result
        except PicklingError as error:
            raise BadSetup(
                "A bot or a rule uses something that cannot be sent to another process, such as an open "
                "file or a widget. Do without it, or use jobs=1."
            ) from error
        finally:
            with warnings.catch_warnings(action="ignore", category=UserWarning):
                coming.close()

    @contextmanager
    def _reporter(self, label: str, unit: str) -> Iterator[Callable[[int, int], object]]:
        if callable(self.progress):
            yield self.progress
            return
        wanted = self.progress is not False and not os.environ.get("BOARDLAB_REPORT")
        due = monotonic() + (0 if self.progress else SECONDS_BEFORE_A_BAR)
        bar: Any = None

        def report(done: int, total: int) -> None:
            nonlocal bar
            if bar is not None:
                bar.update(done - bar.n)
            elif wanted and monotonic() >= due and (self.progress or (done < total and _is_watched())):
                from tqdm.auto import tqdm

                bar = tqdm(desc=label, total=total, initial=done, unit=f" {unit}", leave=False)

        try:
            yield report
        finally:
            if bar is not None:
                bar.update(bar.total - bar.n)  # Or a notebook keeps the bar of a stopped run, in red.
                bar.close()


def _is_watched() -> bool:
    """In a notebook or a terminal, and not writing to a log."""
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
