"""What a lesson asks of a table, as plain data. The handout, the panel and the report all read it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from boardlab.classroom.lessons.treatments import MOST_TREATMENTS, Outcome, Treatment
from boardlab.engine.box import Box, box_from_json
from boardlab.engine.edition import read_edition
from boardlab.engine.game import Game
from boardlab.engine.match import Match
from boardlab.engine.opening import open_box
from boardlab.engine.setup import check_count, seat
from boardlab.errors import BadFile, BadSetup, BoardlabError, quoted, unknown
from boardlab.files.schema import checked, refuse
from boardlab.library import GAME_IDS, find_game, import_game, is_imported

EditionPath = str | PathLike[str] | None
MOST_OPTIONS = 6
MOST_AT_A_TABLE = 10  # Students, unless a lesson's table has more seats than that.
MOST_SEATS = 40
OWN_GAME = "For a game of your own, put a file such as my_game.py beside the notebook, and write 'my_game'."


@dataclass(frozen=True)
class Play:
    """One game, as a lesson's tables play it."""

    game: str  # Its id. A game of one's own is in the Python file of that name, beside the lesson.
    rematch: dict[str, Any] = field(default_factory=dict)  # The house rules that the rematch changes.
    rematch_text: str = ""  # Without it, no rematch is offered.
    house_rules: dict[str, Any] = field(default_factory=dict)
    bots: tuple[str, ...] = ()  # Dealt around the seats. Without any, the game's default bot.
    measure: str = ""  # The asset that a result code carries. Without it, the game's first.
    treatments: tuple[Treatment, ...] = ()  # The first is the control.
    outcome: Outcome | None = None

    @property
    def asset(self) -> str:
        return self.measure or find_game(self.game).assets[0]


@dataclass(frozen=True)
class Plan:
    number: Annotated[int, range(1, 1_000)]
    title: str
    table_size: Annotated[int, range(1, MOST_SEATS + 1)]  # Seats. Bots fill the empty ones.
    games: tuple[Play, ...]  # They go around the tables, each taking a table for every treatment.
    prediction: str
    options: tuple[str, ...]
    reporter: str
    writing: str
    reuses: tuple[int, ...] = ()  # Other lessons whose saves count too.
    review: bool = False  # Whether the end screen offers a review of the table's own game.
    earlier_options: int = 0  # If the prediction has changed, how many options it had. Those no longer count.
    fewest_seats: int | None = None  # If it is given, bots fill seats only until there are so many.

    @property
    def most_students(self) -> int:
        """At one table, with two in each seat."""
        return min(2 * self.table_size, self.room)

    @property
    def room(self) -> int:
        """How many aliases each table has."""
        return max(self.table_size, MOST_AT_A_TABLE)

    @property
    def places(self) -> list[tuple[Play, int]]:
        """For table 1, table 2 and so on round: its game, and its place in a set with the same luck."""
        return [(play, place) for play in self.games for place in range(len(play.treatments) or 1)]

    def play_at(self, table: int) -> Play:
        return self.places[(table - 1) % len(self.places)][0]

    def treatment_in(self, played: Match | Box) -> int | None:
        """Which treatment these house rules are, so that a game that was dealt none can count too."""
        box = played.box if isinstance(played, Match) else played
        play, usual = self.play_of(box.game.id), self.house_rules(box.game)
        rules = vars(box.house_rules) | {"labels": None}
        for number, changed in enumerate([it.house_rules for it in play.treatments] or [{}] if play else []):
            expected = box_from_json(box.game, box.edition_json, usual | changed).house_rules
            if vars(expected) | {"labels": None} == rules:
                return number
        return None

    def play_of(self, game_id: str) -> Play | None:
        return next((play for play in self.games if play.game == game_id), None)

    def bots(self, game: str | Game) -> list[str]:
        """A bot for each seat."""
        found = find_game(game)
        play = self.play_of(found.id)
        bots = (play and play.bots) or (found.default_bot,)
        return [bots[index % len(bots)] for index in range(self.table_size)]

    def house_rules(self, game: str | Game) -> dict[str, Any]:
        found = find_game(game)
        play = self.play_of(found.id)
        labels = {"labels": "classroom"} if "labels" in found.house_rules else {}
        return labels | (play.house_rules if play else {})

    def edition_for(self, game: str | Game, edition: EditionPath) -> EditionPath:
        """A lesson may use several games, and an edition is of only one of them."""
        if not edition:
            return None
        played = [play.game for play in self.games]
        named = json.loads(read_edition(edition)).get("game", played[0])
        if named not in played:
            raise BadFile(
                f"{Path(edition).name} is an edition of {quoted(named)}, but the tables of "
                f"lesson {self.number} play {', '.join(played)}."
            )
        return edition if named == find_game(game).id else None

    def box(self, play: Play, edition: EditionPath = None, changed: Mapping[str, Any] | None = None) -> Box:
        game = find_game(play.game)
        return open_box(game, self.edition_for(game, edition), self.house_rules(game) | dict(changed or {}))


def checked_plan(data: Mapping[str, Any], folder: Path | None = None) -> Plan:
    """A mistake in a plan shows here, and not at a table in the middle of a period.

    A game of one's own is run from its file in `folder`, which by default is the notebook's own.
    """
    try:
        plan = checked(data, Plan, "plan")
        plan = replace(plan, games=tuple(_with_its_game(play, folder) for play in plan.games))
        if plan.fewest_seats is not None and not 1 <= plan.fewest_seats <= plan.table_size:
            refuse("plan.fewest_seats", f"expected a number from 1 to the table_size, {plan.table_size}.")
        if not 2 <= len(plan.options) <= MOST_OPTIONS or len(set(plan.options)) < len(plan.options):
            refuse("plan.options", f"give 2 to {MOST_OPTIONS} different options.")
        if not 1 <= len(plan.games) <= 4 or len({play.game for play in plan.games}) < len(plan.games):
            refuse("plan.games", "give at least one game and at most four, and each only once.")
        for play in plan.games:
            _check_play(plan, play)
    except BadFile as error:
        raise BadSetup(f"The lesson has a mistake {error}") from None
    return plan


def _with_its_game(play: Play, folder: Path | None) -> Play:
    name = play.game.removesuffix(".py")
    path = (folder or Path.cwd()) / f"{name}.py"
    if play.game in GAME_IDS:
        return play
    if not name.isidentifier():
        refuse("plan.games", f"{unknown('game', play.game, GAME_IDS)} {OWN_GAME}")
    try:
        if path.is_file():
            import_game(path)
        # A report runs in a folder of its own, and has imported its lesson's games before the first cell.
        elif folder or not is_imported(name):
            missing = f"There is no {path.name} in {path.parent}."
            raise BadSetup(f"{unknown('game', play.game, GAME_IDS)} {OWN_GAME} {missing}")
    except BoardlabError as error:
        refuse("plan.games", str(error))
    return replace(play, game=name)


def _check_play(plan: Plan, play: Play) -> None:
    try:
        game = find_game(play.game)
        for changed in ({}, play.rematch, *(treatment.house_rules for treatment in play.treatments)):
            seat(open_box(game, None, plan.house_rules(game) | changed), bots=plan.bots(game))
        check_count(game, plan.fewest_seats or plan.table_size)
        if play.asset not in game.assets:
            raise BadSetup(unknown("measure", play.measure, game.assets))
        if play.treatments or play.outcome:
            _check_treatments(plan, play)
    except BoardlabError as error:
        refuse("plan.games", str(error))


def _check_treatments(plan: Plan, play: Play) -> None:
    treatments, outcome = play.treatments, play.outcome
    if not (outcome and outcome.title and 2 <= len(treatments) <= MOST_TREATMENTS):
        raise BadSetup(f"An experiment needs an outcome with a title, and 2 to {MOST_TREATMENTS} treatments.")
    if treatments[0].house_rules:
        raise BadSetup("The first treatment is the control, so it changes no house rule.")
    found = [plan.treatment_in(plan.box(play, None, treatment.house_rules)) for treatment in treatments]
    if len({treatment.name for treatment in treatments}) < len(treatments) or len(set(found)) < len(found):
        raise BadSetup("Each treatment needs a name and house rules of its own.")
    if not set(outcome.seats) <= set(range(1, plan.table_size + 1)):
        raise BadSetup(f"The outcome's seats must be from 1 to {plan.table_size}.")
    rules = plan.box(play).rules
    if strange := [reason for reason in outcome.reasons if reason not in rules]:
        raise BadSetup(unknown("rule", strange[0], rules))
    if (outcome.kind == "paid") != bool(outcome.reasons) or (outcome.kind == "chose") != bool(
        outcome.answers
    ):
        raise BadSetup(
            "An outcome of the kind paid needs reasons, and one of the kind chose a topic and answers."
        )
