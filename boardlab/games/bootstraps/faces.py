"""The words on cards and boxes. They are made from the numbers, so the two can never disagree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from boardlab.games.bootstraps.cards import Apartment, Chance, Effect, Event, Item, Job, Lasting, Option
from boardlab.kit import Card

if TYPE_CHECKING:
    from boardlab.games.bootstraps.content import Edition

_JOB_CHANGES = {
    "new": "roll for a new job",
    "better": "move to the next better-paid job",
    "worse": "move to the next worse-paid job",
}
_MOVES = {"cheaper": "move to the next cheaper home", "dearer": "move to the next dearer home"}


def _signed(edition: Edition, asset: str, change: int) -> str:
    return ("−" if change < 0 else "+") + edition.in_words(asset, abs(change))


def _home(edition: Edition, key: str) -> str:
    return next(cell.label for cell in edition.tracks["apartments"].cells if cell.key == key)


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


def apartment_note(edition: Edition, home: Apartment) -> str:
    dollars = f" (${home.rent:,})" if edition.dollars_per_money > 1 else ""
    joy = f", {_signed(edition, 'joy', home.joy)}" if home.joy else ""
    return f"Rent {edition.in_money(home.rent):,}{dollars}{joy}"


def job_note(edition: Edition, job: Job) -> str:
    pay = f"{job.pay + min(job.tips)}–{job.pay + max(job.tips)}" if job.tips else job.pay
    joy = f", {_signed(edition, 'joy', job.joy)}" if job.joy else ""
    return f"Pay {pay}{joy}" + (f"; +{job.fare} if in {_home(edition, job.near)}" if job.fare else "")


def _deeds(edition: Edition, effect: Effect) -> Iterator[str]:
    for asset, change in (("money", effect.money), ("joy", effect.joy), ("college", effect.college)):
        if change:
            yield _signed(edition, asset, change)
    for asset, change in (("money", effect.others_money), ("joy", effect.others_joy)):
        if change:
            yield f"{_signed(edition, asset, change)} for everybody else"
    if effect.to_poorest:
        yield f"give {edition.in_words('money', effect.to_poorest)} to the poorest other player"
    if effect.from_richest:
        yield f"get {edition.in_words('money', effect.from_richest)} from the richest other player"
    if effect.job != "same":
        yield _JOB_CHANGES[effect.job]
    if effect.apartment != "same":
        yield f"{_MOVES[effect.apartment]}, if there is one"
    if effect.miss_work:
        yield "miss your next work"
    if effect.lose_item:
        yield "lose your oldest item"
    if effect.recover:
        yield f"hand back {edition.in_words('addiction', 1)}, if you have it"


def _listed(edition: Edition, effect: Effect) -> str:
    return ", ".join(_deeds(edition, effect))


def _span(faces: Sequence[int]) -> str:
    low, high = min(faces), max(faces)
    return f"{low}–{high}" if high - low + 1 == len(faces) > 1 else " or ".join(map(str, faces))


def _does(edition: Edition, chance: Chance) -> str:
    rolls = "; ".join(
        f"on {_span(each.faces)}, {_listed(edition, each) or 'nothing'}" for each in chance.roll
    )
    return ", then ".join(filter(None, [_listed(edition, chance), rolls and f"roll: {rolls}"]))


def option_note(edition: Edition, option: Option) -> str:
    price = f"pay {edition.in_words('money', option.price)}" if option.price else ""
    return _sentence(", ".join(filter(None, [price, _does(edition, option)])) or "nothing changes")


def event_face(edition: Edition, event: Event) -> Card:
    does = _does(edition, event)
    lines = [event.text, does and _sentence(does)]
    lines += [
        f"{_home(edition, home)}: {_listed(edition, event.by_home.get(home, Effect())) or 'nothing'}."
        for home in edition.homes_by_rent
        if event.by_home
    ]
    lines += [f"• {each.label}: {option_note(edition, each)}" for each in event.choices.values()]
    deck = f"Event: {event.kind}" if event.kind else "Event"
    return Card(event.title, "\n".join(filter(None, lines)), deck=deck, icon=event.icon)


def _benefits(edition: Edition, lasting: Lasting) -> Iterator[str]:
    if lasting.saves:
        yield f"your expenses are {edition.in_words('money', lasting.saves)} lower"
    if lasting.earns:
        yield f"{_signed(edition, 'money', lasting.earns)} whenever you work"
    if lasting.joy:
        yield f"{_signed(edition, 'joy', lasting.joy)} every turn"
    if lasting.covers:
        yield f"you lose no money to {lasting.covers} events"


def item_face(edition: Edition, item: Item) -> Card:
    if item.lasting:
        does = f"Lasting: {', '.join(_benefits(edition, item.lasting)) or 'a keepsake'}."
    else:
        does = f"At once: {_does(edition, item) or 'nothing'}."
    lines = [f"Costs {edition.in_words('money', item.price)}. {does}", item.text]
    return Card(item.title, "\n".join(filter(None, lines)), deck="Shop", icon=item.icon)
