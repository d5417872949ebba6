"""A game's clocks. A browser or a live host runs them, and the save keeps their time."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from boardlab.engine.match import Match
from boardlab.engine.scene import Frame
from boardlab.language import translatable


class Timer(NamedTuple):
    kind: str  # game, turn or question
    key: str
    label: str
    seconds: int
    running: bool


def timers(match: Match, frame: Frame) -> list[Timer]:
    """The clocks on the table at this moment."""
    question = None if frame.coming else match.question
    if not (frame.coming or question):
        return []
    found, scene, table = [], frame.scene, match.progress.table
    if scene.game_seconds and not table.time_called and not match.is_over:
        found.append(Timer("game", "game", translatable("Game"), scene.game_seconds, True))
    between_turns = frame.coming is not None and frame.coming.kind == "turn"
    if scene.turn_seconds and frame.player and frame.player not in frame.bots and not between_turns:
        found.append(
            Timer(
                "turn",
                f"turn {frame.turn}",
                translatable("Turn"),
                scene.turn_seconds,
                on_own_time(match, frame),
            )
        )
    if question and question.clock:
        key = f"question {frame.turn} {question.clock.name}"
        found.append(Timer("question", key, translatable("Time left"), question.clock.seconds, True))
    return found


def on_own_time(match: Match, frame: Frame) -> bool:
    """An hourglass waits for other players' answers, for secrets, for other clocks and between turns."""
    if frame.coming:
        return frame.coming.kind != "turn" and frame.coming.player == frame.player
    question = match.question
    if question is None or question.private or question.clock or match.questions[1:]:
        return False
    return question.player == frame.player and match.progress.table.current is not None


def spent(match: Match) -> dict[str, float]:
    return _seconds(match.classroom.get("clock"))


def note(match: Match, shown: list[Timer], counted: object = None) -> None:
    """Keep the seconds that were counted, and forget the clocks that have left the table."""
    before, now = spent(match), _seconds(counted)
    keys = {timer.key for timer in shown} | ({"game"} & set(before))
    if kept := {key: max(before.get(key, 0), now.get(key, 0)) for key in sorted(keys)}:
        match.classroom["clock"] = kept
    else:
        match.classroom.pop("clock", None)


def _seconds(given: Any) -> dict[str, float]:
    pairs = given.items() if isinstance(given, Mapping) else ()
    return {key: round(value, 2) for key, value in pairs if type(value) in (int, float) and 0 <= value < 1e9}
