"""The polls and ballots on a lesson's slides, as students answer them and as the projector counts them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from boardlab.classroom.live.state import Member
from boardlab.language import current_language, tr
from boardlab.screens.markup import Html, button, card, heading, row, tag

Poll = Mapping[str, Any]  # As `Lesson.poll` and `Lesson.ballots` describe one.


def vote_of(member: Member, poll: Poll) -> str:
    """The letter of the option chosen. On a ballot, the letters ranked so far."""
    return member.votes.get(str(poll["number"]), "")


def has_voted(member: Member, poll: Poll) -> bool:
    return len(vote_of(member, poll)) == (len(poll["letters"]) if poll["ranked"] else 1)


def vote(member: Member, poll: Poll, letter: str) -> None:
    """With no letter, the student starts again."""
    so_far = vote_of(member, poll) if letter else ""
    left = [each for each in poll["letters"] if each not in so_far]
    if letter in left and not has_voted(member, poll):
        left.remove(letter)
        so_far += letter + (left[0] if poll["ranked"] and len(left) == 1 else "")
    member.votes[str(poll["number"])] = so_far


def totals(members: Iterable[Member], poll: Poll) -> list[int] | str:
    """A count for each option, or ballots as they would be typed. Neither tells whose vote is whose."""
    counts = Counter(vote_of(member, poll) for member in members if has_voted(member, poll))
    if poll["ranked"]:
        return ", ".join(f"{count} {ranking}" for ranking, count in sorted(counts.items()))
    return [counts[letter] for letter in poll["letters"]]


def page(poll: Poll, held: Mapping[str, Member], who: str) -> Html:
    alias = next((alias for alias, member in held.items() if not has_voted(member, poll)), None)
    if alias is None:
        again = (
            button(".plain", "vote_again", tr("Change {alias}'s vote", alias=alias), value=alias)
            for alias in held
        )
        return card(heading(who, tr("Your vote is in"), tr("Look at the projector.")), row(again))
    question, *choices = poll["wordings"][current_language()]
    so_far, options = vote_of(held[alias], poll), dict(zip(poll["letters"], choices, strict=True))
    ranking = tr("Tap your next choice.") if so_far else tr("Tap your first choice.")
    asks = ranking if poll["ranked"] else tr("Tap one.")
    left = (button(".plain", "vote", words, value=key) for key, words in options.items() if key not in so_far)
    return card(
        heading(tr("{alias}'s vote", alias=alias), question),
        so_far and tag("ol.advice", (tag("li", options[letter]) for letter in so_far)),
        tag("p.large", asks, [" ", tr("Everybody else, look away.")] if len(held) > 1 else None),
        tag("div.stack", left),
        so_far and row(button(".plain", "vote_again", tr("Start again"), value=alias)),
        tag("p.note", tr("Only the class's totals are shown.")),
    )
