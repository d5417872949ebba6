"""Many games in batches: here or on other cores, with a progress bar, and quick to stop."""

import copyreg
import os
import signal
import sys
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import takewhile
from numbers import Real
from threading import current_thread, main_thread
from typing import Any, TypeVar

from boardlab.engine.box import Box, box_from_json
from boardlab.engine.game import Game
from boardlab.errors import BadSetup, quoted, whole_number
from boardlab.language import tr, translatable
from boardlab.library import GAME_IDS, find_game

Result = TypeVar("Result")
Progress = bool | Callable[[int, int], object] | None

MOST_GAMES = 10_000_000
SMALL_BATCH, LARGEST_BATCH = 20, 500
SECONDS_BEFORE_A_BAR = 2.0


class CannotBeSent(BadSetup):
    """A bot or a rule cannot be pickled for another process."""


class Run:
    """How many games to play, and how. Making one checks it."""

    def __init__(
        self, games: object, seed: object, jobs: object, progress: Progress, until: Any = None
    ) -> None:
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise BadSetup(f"progress must be True, False or a function, not {quoted(progress)}.")
        if until is not None and not (isinstance(until, Real) and float(until) > 0 and until < 1):
            raise BadSetup(
                f"until must be a share between 0 and 1, such as 0.02 for 2 points, not {quoted(until)}."
            )
        self.games, self.seed = whole_number("games", games, 1, MOST_GAMES), whole_number("The seed", seed)
        every_core = isinstance(jobs, int) and jobs == -1
        self.jobs = sys.maxsize if every_core else whole_number("jobs (or -1, for every core)", jobs, 1)
        self.progress, self.until = progress, None if until is None else float(until)
        self.stopped = False  # Whoever reads the results sets it, and then gets no more.

    def play(
        self, work: Callable[[range], Result], label: str, unit: str = translatable("games")
    ) -> Generator[Result]:
        """What `work` gives for each batch of game numbers, in their order, with progress reported."""
        batches = list(self._batches())
        with self._reporter(label, unit) as report, closing(self.results(work, batches)) as coming:
            for number, result in enumerate(coming):
                report(batches[number].stop, self.games)
                yield result

    def _batches(self) -> Iterator[range]:
        """They do not depend on `jobs`. A run that may stop early has small ones, so as to waste little."""
        done = 0
        while done < self.games:
            size = max(SMALL_BATCH, done // 100) if self.until else max(1, self.games // 40)
            batch = range(done, min(done + min(size, LARGEST_BATCH), self.games))
            yield batch
            done = batch.stop

    def results(self, work: Callable[[range], Result], batches: Iterable[range]) -> Generator[Result]:
        wanted = takewhile(lambda _: not self.stopped, batches)
        return (work(batch) for batch in wanted) if self.jobs == 1 else self._in_workers(work, wanted)

    def _in_workers(self, work: Callable[[range], Result], batches: Iterable[range]) -> Generator[Result]:
        from pickle import PicklingError

        from joblib import Parallel, delayed, effective_n_jobs

        workers = min(self.jobs, max(2, effective_n_jobs(-1)))  # jobs=1000 must not swamp a laptop.
        coming = None
        try:
            with _interrupt_delayed():
                tasks = (delayed(_call)(_SearchPath(), work, batch) for batch in batches)
                coming = Parallel(workers, return_as="generator", batch_size=1)(tasks)
            for result in coming:
                # After a stop, the batches under way are waited for. That keeps the workers for the next run.
                if not self.stopped:
                    yield result
        except PicklingError as error:
            raise CannotBeSent(
                "A bot or a rule uses something that cannot be sent to another process, such as an open "
                "file or a widget. Do without it, or use jobs=1."
            ) from error
        finally:
            if coming:  # Closed early, after an interrupt or an error, it ends the workers and warns.
                with warnings.catch_warnings(action="ignore", category=UserWarning):
                    coming.close()

    @contextmanager
    def _reporter(self, label: str, unit: str) -> Iterator[Callable[[int, int], object]]:
        if callable(self.progress):
            yield self.progress
        elif self.progress is False or os.environ.get("BOARDLAB_REPORT"):
            yield lambda done, total: None
        else:
            from tqdm.auto import tqdm

            # With disable=None, tqdm draws in a notebook or a terminal, and not in a log.
            when: dict[str, Any] = {} if self.progress else {"delay": SECONDS_BEFORE_A_BAR, "disable": None}
            with tqdm(desc=label, total=self.games, unit=f" {tr(unit)}", leave=False, **when) as bar:
                try:
                    yield lambda done, total: bar.update(done - bar.n)
                finally:
                    bar.n = self.games  # Or a notebook keeps the bar of a stopped run, in red.


class _SearchPath:
    """Workers outlast a run, and a lesson's folder may have joined `sys.path` since they started.

    This is unpickled before the work that follows it, and adds the missing folders in the worker.
    """

    def __reduce__(self) -> tuple[Callable[[list[str]], None], tuple[list[str]]]:
        return _search_also, (sys.path,)


def _search_also(folders: list[str]) -> None:
    sys.path += [folder for folder in folders if folder not in sys.path]


def _call(_: object, work: Callable[[range], Result], batch: range) -> Result:
    return work(batch)


@contextmanager
def _interrupt_delayed() -> Iterator[None]:
    """Holds Ctrl+C back until the block ends. Workers started in it never get one, so print no traceback."""
    from multiprocessing import resource_tracker

    if sys.platform == "win32" or current_thread() is not main_thread():
        yield  # Windows cannot block a signal, and only the main thread can handle one.
        return
    pressed = []
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    resource_tracker.ensure_running()  # If it started with the first worker, it would unblock the signal.
    blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
        signal.signal(signal.SIGINT, handler)
    if pressed:
        time.sleep(0.3)  # joblib prints a traceback if it is stopped before it has queued its first tasks.
        signal.raise_signal(signal.SIGINT)


def changed_rules(box: Box) -> dict[str, Any]:
    """The house rules that differ from the edition's own."""
    usual = vars(box_from_json(box.game, box.edition_json, None).house_rules)
    return {name: value for name, value in vars(box.house_rules).items() if value != usual[name]}


def _pickled(box: Box) -> tuple[Any, ...]:
    """Only what is needed to build the box again, so that a worker can reuse the one in its cache."""
    built_in = box.game.id in GAME_IDS and find_game(box.game.id) is box.game
    return _unpickled, (box.game.id if built_in else box.game, box.edition_json, changed_rules(box))


def _unpickled(game: str | Game, edition_json: str, house_rules: dict[str, Any]) -> Box:
    return box_from_json(find_game(game), edition_json, house_rules)


copyreg.pickle(Box, _pickled)
