"""A paper table's score sheet: the form that templates/score-sheets.js shows, and the file that it writes."""

import json
import re
from dataclasses import asdict, dataclass
from typing import Annotated, Any

from boardlab.classroom.lessons.plan import EditionPath, Plan, Play
from boardlab.classroom.roster.aliases import MOST_TABLES, class_key
from boardlab.errors import BadFile
from boardlab.files.schema import checked
from boardlab.language import tr

FORMAT = 1
BEGINNING = re.compile(rb'\W*score_sheet"')


@dataclass(frozen=True)
class ScoreSheet:
    format: int
    class_name: str  # Empty if the report was for no one class.
    lesson: int
    table: Annotated[int, range(1, MOST_TABLES + 1)]
    saved_at: str  # Of two sheets of one table, the later counts.
    players: tuple[str, ...]  # For each seat, the aliases that were typed, if any were.
    form: dict[str, Any]  # The other fields as they were typed, which only the page's script reads.

    def may_be_of(self, class_name: str) -> bool:
        return class_key(self.class_name) in ("", class_key(class_name))

    @property
    def aliases(self) -> list[str]:
        return [alias.capitalize() for alias in re.findall(r"\w+", " ".join(self.players)) if alias != "and"]


def read_sheet(data: bytes) -> ScoreSheet | None:
    """None if the file is something else, such as a save."""
    if not BEGINNING.match(data):
        return None
    try:
        content = json.loads(data)["score_sheet"]
        if content["format"] <= FORMAT:
            return checked(content, ScoreSheet)
    except (ValueError, TypeError, KeyError, RecursionError, BadFile):
        raise BadFile("This score sheet is damaged. Type it into the report again.") from None
    raise BadFile(f"It is in a newer format than this boardlab reads ({FORMAT}). Update boardlab.")


def sheet_form(plan: Plan, play: Play, edition: EditionPath) -> dict[str, Any]:
    box = plan.box(play, edition).translated()
    counts = box.game.player_counts
    return {
        "title": tr(box.game.title),
        "asset": box.asset(play.asset).label,
        "symbol": box.asset(play.asset).symbol,
        "fewest_seats": min(counts),
        "most_seats": min(max(counts), plan.room),
        "most_rounds": box.game.round_cap,
        "rules": [tr(treatment.name) for treatment in play.treatments],
        "outcome": play.outcome
        and asdict(play.outcome) | {"title": tr(play.outcome.title), "is_share": play.outcome.is_share},
    }
