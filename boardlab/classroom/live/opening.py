"""From a folder to its live class: the one that was there, that of a prepared class, or a walk-in class."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from boardlab.classroom.desk.class_folder import EDITION, LIVE, SEATING, read_about
from boardlab.classroom.desk.day import Day
from boardlab.classroom.lessons.plan import MOST_AT_A_TABLE, Plan, Play
from boardlab.classroom.lessons.source import find_lesson, lesson_paths
from boardlab.classroom.live.live_class import LiveClass
from boardlab.classroom.live.state import FORMAT, State, read_state
from boardlab.classroom.roster.aliases import LONGEST_CLASS_NAME, checked_class_name
from boardlab.errors import BadSetup
from boardlab.files.destinations import check_folder
from boardlab.language import ENGLISH
from boardlab.library import find_game

USUAL_TABLE = 4


def open_class(
    folder: Path,
    lesson: str | None = None,
    game: str | None = None,
    house_rules: Mapping[str, Any] | None = None,
) -> LiveClass:
    if lesson is not None and game is not None:
        raise BadSetup("A live class has a lesson or a game, and not both.")
    if house_rules and game is None:
        raise BadSetup("House rules go with a game. A lesson has its own.")
    check_folder(folder)
    source = None if lesson is None else find_lesson(lesson)
    if (folder / LIVE).exists():
        state = read_state(folder)
    elif (folder / SEATING).exists():
        day = Day.reopen(folder)
        state = State(FORMAT, day.class_name, day.source.plan.table_size, is_walk_in=False)
        state.language = None if day.language == ENGLISH else day.language
    else:
        name = checked_class_name(folder.name[:LONGEST_CLASS_NAME].strip() or "Class")
        source = source or (None if game else find_lesson(1))
        known_as = source and (
            source.plan.number if source.path in lesson_paths() else source.path.absolute()
        )
        size = source.plan.table_size if source else USUAL_TABLE
        state = State(FORMAT, name, size, True, str(known_as or ""), game or "", dict(house_rules or {}))

    about = None if state.is_walk_in else read_about(folder)
    own = None if state.game else find_lesson(about.lesson if about else state.lesson)
    plan = own.plan if own else _plan_of_a_game(state)
    if (
        (source and source.plan != plan)
        or game not in (None, state.game)
        or (house_rules and dict(house_rules) != state.house_rules)
    ):
        held = f"lesson {plan.number}" if own else f"a game of {plan.title} with its own house rules"
        raise BadSetup(f"{folder} is a class for {held}. Choose a new folder for anything else.")
    return LiveClass(folder, state, plan, own, folder / EDITION if about and about.own_edition else None)


def _plan_of_a_game(state: State) -> Plan:
    """A plan with nothing to predict or write. Its table has as few seats as the game allows."""
    game = find_game(state.game)
    play = Play(game.id, {}, "", state.house_rules)
    plan = Plan(0, game.title, min(MOST_AT_A_TABLE, *game.player_counts), (play,), "", (), "", "")
    plan.box(play)
    return plan
