"""What templates/score-sheets.js must know of a game, to take in the score sheet of a table on paper."""

from dataclasses import asdict
from typing import Any

from boardlab.classroom.lessons.plan import EditionPath, Plan, Play
from boardlab.language import tr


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
