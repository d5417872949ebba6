"""All that a live class keeps beside its tables' saves. With both, a host goes on where it stopped."""

import json
import secrets
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from boardlab.classroom.desk.class_folder import LIVE
from boardlab.classroom.roster.aliases import MOST_TABLES
from boardlab.classroom.tables.period import Student
from boardlab.errors import BadFile
from boardlab.files.disk import read_bytes
from boardlab.files.schema import checked

FORMAT = 1
LARGEST_FILE = 20_000_000
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # None is easily misread, and with no vowel they spell nothing.

Step = Literal["join", "predict", "play", "discuss", "write", "done"]
TableNumber = Annotated[int, range(1, MOST_TABLES + 1)]


@dataclass
class Member:
    """One student. Their alias stays the same wherever they sit."""

    listed_at: TableNumber  # Their table on the seating chart, which their alias comes from.
    table: TableNumber
    student: Student = field(default_factory=Student)  # What their table's save holds of them.
    device: str = ""  # The token of the browser that speaks for them.
    has_predicted: bool = False  # Or has chosen not to.
    bot_plays: bool = False
    votes: dict[str, str] = field(default_factory=dict)  # By the poll's number.

    @property
    def is_here(self) -> bool:
        return self.student.attendance != "absent"


@dataclass
class State:
    format: int
    class_name: str
    table_size: Annotated[int, range(1, 1_000)]
    is_walk_in: bool  # There is no class list, so whoever joins gets the next alias.
    lesson: str = ""  # A walk-in class has a lesson, by its number or its path, or else a game.
    game: str = ""
    house_rules: dict[str, Any] = field(default_factory=dict)
    language: str | None = None  # The projector's. Devices start in it too, or without it in their own.

    code: str = field(default_factory=lambda: "".join(secrets.choice(CODE_LETTERS) for _ in range(6)))
    teacher_key: str = field(default_factory=lambda: secrets.token_hex(16))
    projector_key: str = field(default_factory=lambda: secrets.token_hex(16))
    # A seed that followed from the class's name, or that was short, could be found from the first rolls.
    seed: int = field(default_factory=lambda: secrets.randbits(48))
    port: Annotated[int, range(65_536)] = 0
    opened_at: str = ""  # The address at which the teacher has opened the class to the room.

    date: str = field(default_factory=lambda: time.strftime("%Y-%m-%d %H:%M"))
    step: Step = "join"
    members: dict[str, Member] = field(default_factory=dict)  # By alias.
    is_locked: bool = False
    is_paused: bool = False
    is_rehearsal: bool = False
    bell_has_rung: bool = False
    section: Annotated[int, range(1_000)] = 0  # The slide that is projected.
    projected_answer: str = ""  # Whose it is.
    parameters: dict[str, str] = field(default_factory=dict)  # Typed for the lesson's own, such as ballots.


def read_state(folder: Path) -> State:
    data = read_bytes(folder / LIVE, what="live class", limit=LARGEST_FILE)
    try:
        content = json.loads(data)
        if content["format"] <= FORMAT:
            return checked(content, State)
    except (ValueError, TypeError, KeyError, RecursionError, BadFile):
        raise BadFile(
            f"{folder / LIVE} is damaged. The tables' saves are whole, and still make a report."
        ) from None
    raise BadFile(f"{folder} is in a newer format than this boardlab reads ({FORMAT}). Update boardlab.")
