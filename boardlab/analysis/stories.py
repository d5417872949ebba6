"""A few sentences from the log that tell what luck brought a player."""

from boardlab.engine.match import Match

MOST_SENTENCES = 3
TELLING = ("note", "move", "roll", "draw", "milestone", "out")  # From least to most.


def luck_story(match: Match, player: str, after_turn: int, last_turn: int) -> str:
    """The most telling events of some turns, in their order. The player's own come first, then the latest."""
    events = [event for event in match.record.log if after_turn < event.turn <= last_turn]
    telling = [event for event in events if event.kind in TELLING]
    own = [event for event in telling if event.player == player]
    candidates = own or telling or events
    rank = {kind: number for number, kind in enumerate(TELLING)}
    best = sorted(range(len(candidates)), key=lambda index: rank.get(candidates[index].kind, -1))
    return " ".join(candidates[index].text for index in sorted(best[-MOST_SENTENCES:]))
