"""The what-if page as a cell's output."""

from collections.abc import Iterable, Mapping
from typing import Any

from joblib import cpu_count

from boardlab.analysis.comparison import Comparison
from boardlab.engine.board import Graph
from boardlab.engine.edition import EditionGiven
from boardlab.engine.game import Bot, Game
from boardlab.errors import optional_language
from boardlab.panels.host import Host
from boardlab.screens.what_if.controller import WhatIf


class WhatIfPanel(Host[WhatIf]):
    @property
    def comparison(self) -> Comparison | None:
        """The last run, once it is over or stopped, for those who want the tables."""
        return self.controller.comparison

    def close(self) -> None:
        self.controller.forget_run()
        super().close()


def what_if(
    game: str | Game | None = None,
    bots: Iterable[str | Bot] | None = None,
    *,
    games: int = 300,
    seed: int = 0,
    house_rules: Mapping[str, Any] | None = None,
    edition: EditionGiven = None,
    board: Graph | None = None,
    language: str | None = None,
) -> WhatIfPanel:
    """A form of a game's house rules. Run plays the changed rules against the first, with the same luck.

    `house_rules` are those to start from, on both sides. Nothing is played until Run is pressed.
    Without a `language`, the panel starts in the browser's.
    """
    page = WhatIf(game, bots, games, seed, house_rules, edition, board, cpu_count())
    page.language = optional_language(language)
    return WhatIfPanel(page)
