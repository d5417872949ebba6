"""One run of the what-if page. It is played a moment at a time, so that it can be watched and stopped."""

from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from time import perf_counter

from boardlab.analysis.batches import CannotBeSent, Run
from boardlab.analysis.comparison import Comparison
from boardlab.analysis.outcomes import Outcomes, play_variants
from boardlab.analysis.simulation import Simulation
from boardlab.analysis.sweeps import Over, Sweep, points, setup_at
from boardlab.engine.setup import Setup
from boardlab.errors import BadSetup
from boardlab.language import ENGLISH, current_language, tr, translatable
from boardlab.screens.what_if.form import STANDARD, RulesForm

# In seconds: of play before the first estimate, of one batch, and of play that repays starting other cores.
FIRST_ESTIMATE, BATCH, WORTH_MORE_CORES = 0.015, 0.06, 2.5
FEWEST_GAMES = 2  # One game gives no interval.
GAMES_TO_CHECK = 100  # For each of several changes, to find any that does nothing.


def _swept(form: RulesForm, start: Setup, over: Over) -> list[Setup]:
    setups = []
    for point in points(over):
        try:
            setups.append(setup_at(start, point))
        except BadSetup:
            if current_language() == ENGLISH:
                raise
            # An edition gives its reasons in English alone, since they are meant for its author.
            why = tr("This value cannot be played ({value}). Try a narrower range.", value=form.listed(point))
            raise BadSetup(why) from None
    return setups


class Trial:
    """It reads the form once, so what is typed later changes nothing."""

    def __init__(self, form: RulesForm, games: int, seed: int, cores: int) -> None:
        self.changes, self.over = form.changes(), form.ranges.over()
        if not self.changes and not self.over:
            raise BadSetup(
                tr("These are the standard rules. Change one, and press Run again.")
                if form.label == STANDARD
                else tr("These are the starting rules. Change one, and press Run again.")
            )
        changed = form.setup(self.changes)
        self.setups = _swept(form, changed, self.over) if self.over else [form.setup({}), changed]
        self._without = {
            name: form.setup({key: value for key, value in self.changes.items() if key != name})
            for name in ([] if self.over else self.changes)
        }
        self._label, self._cores, self.run = form.label, cores, Run(games, seed, 1, False)
        self._played = [Simulation(setup, seed) for setup in self.setups]
        self.ignored: list[str] = []  # The changes that did nothing in the first `checked` games.
        self.checked, self.is_over = 0, False
        self._steps = self._all_steps()

    @property
    def games(self) -> int:
        """How many have been played so far."""
        return self._played[0].games

    def result(self) -> Comparison:
        if self.over:
            return Sweep(self.over, self._played)
        return Comparison(dict(zip((self._label, translatable("Your rules")), self._played, strict=True)))

    def play_on(self, seconds: float) -> None:
        """The first call gives the first estimate. Once `run.stopped` is set, a call winds the run up."""
        end = perf_counter() + seconds
        for _ in self._steps:
            if perf_counter() >= end and not self.run.stopped:
                return
        self.is_over = True

    def close(self) -> None:
        """Ends any workers at once, for a run that nobody wants any more."""
        self._steps.close()

    def _all_steps(self) -> Generator[None]:
        began = perf_counter()
        while self.games < self.run.games and (
            self.games < FEWEST_GAMES or perf_counter() < began + FIRST_ESTIMATE
        ):
            self._add(play_variants(self.setups, self.run.seed, range(self.games, self.games + 1)))
        seconds_a_game = (perf_counter() - began) / self.games
        yield
        if seconds_a_game * (self.run.games - self.games) > WORTH_MORE_CORES:
            self.run.jobs = self._cores
        size = max(1, int(BATCH / max(seconds_a_game, 1e-4)))
        try:
            yield from self._play_the_rest(size)
        except CannotBeSent:  # The page has no setting for cores, so a bot that must stay here just does.
            self.run.jobs = 1
            yield from self._play_the_rest(size)
        if not self.over and not self.run.stopped:
            yield from self._find_ignored()

    def _play_the_rest(self, size: int) -> Iterator[None]:
        numbers = range(self.games, self.run.games)
        batches = (numbers[first : first + size] for first in range(0, len(numbers), size))
        with closing(self.run.results(partial(play_variants, self.setups, self.run.seed), batches)) as coming:
            for batch in coming:
                self._add(batch)
                yield

    def _add(self, batch: list[Outcomes]) -> None:
        for runs, outcomes in zip(self._played, batch, strict=True):
            runs.add(outcomes)

    def _find_ignored(self) -> Iterator[None]:
        """A change does nothing if the games go just the same without it."""
        before, after = self._played
        if (before.columns, before.totals) == (after.columns, after.totals):
            self.ignored, self.checked = list(self.changes), self.games
            return
        suspects = list(self.changes) if len(self.changes) > 1 else []
        for number in range(min(self.games, GAMES_TO_CHECK)):
            if not suspects or self.run.stopped:
                break
            setups = [after.setup, *(self._without[name] for name in suspects)]
            with_all, *without = play_variants(setups, self.run.seed, range(number, number + 1))
            suspects = [name for name, game in zip(suspects, without, strict=True) if game == with_all]
            self.ignored, self.checked = suspects, number + 1
            yield
