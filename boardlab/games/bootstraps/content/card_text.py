"""The words on cards and boxes. They are made from the numbers, so the two can never disagree."""

from collections.abc import Iterable, Iterator, Sequence

from boardlab import kit
from boardlab.kit import Card
from boardlab.language import number, tr, tr_as, translatable

from .cards import Apartment, Effect, Event, Item, Job, Lasting, Option, RolledEffect

_JOB_CHANGES = {
    "new": translatable("Roll for a new job."),
    "better": translatable("Move to the next better-paid job."),
    "worse": translatable("Move to the next worse-paid job."),
}
_MOVES = {
    "cheaper": translatable("Move to the next cheaper home, if there is one."),
    "dearer": translatable("Move to the next more expensive home, if there is one."),
}
_EVENT_COLOURS = {"health": "#a82860", "travel": "#7b3fa0", "home": "#46526b"}
_SHOP_COLOUR = "#0f7080"
_EVENTS_BACK = translatable("Events")  # On paper, a deck whose cards differ in kind is named after its key.


def _signed(edition: kit.Edition, asset: str, change: int) -> str:
    return ("−" if change < 0 else "+") + edition.in_words(asset, abs(change))


def _home(edition: kit.Edition, key: str) -> str:
    return next(cell.label for cell in edition.tracks["apartments"].cells if cell.key == key)


def _kind(key: str) -> str:
    """A kind that an edition adds is shown as it is written."""
    words = {
        "health": tr_as("kind of event", "health"),
        "travel": tr_as("kind of event", "travel"),
        "home": tr_as("kind of event", "home"),
    }
    return words.get(key, key)


def apartment_note(edition: kit.Edition, home: Apartment, rent: int, in_dollars: bool) -> str:
    dollars = f" (${number(home.rent)})" if in_dollars else ""
    joy = f", {_signed(edition, 'joy', home.joy)}" if home.joy else ""
    return tr("Rent {rent}", rent=rent) + dollars + joy


def job_note(edition: kit.Edition, job: Job) -> str:
    wage = f"{job.pay + min(job.tips)}–{job.pay + max(job.tips)}" if job.tips else job.pay
    joy = f", {_signed(edition, 'joy', job.joy)}" if job.joy else ""
    fare = "; " + tr("+{fare} if in {home}", fare=job.fare, home=_home(edition, job.near)) if job.fare else ""
    return tr("Pay {wage}", wage=wage) + joy + fare


def _sentences(edition: kit.Edition, effect: Effect) -> Iterator[str]:
    changes = (("money", effect.money), ("joy", effect.joy), ("college", effect.college))
    if own := [_signed(edition, asset, change) for asset, change in changes if change]:
        yield ", ".join(own) + "."
    for asset, change in (("money", effect.others_money), ("joy", effect.others_joy)):
        if change:
            yield tr("{changes} for everybody else.", changes=_signed(edition, asset, change))
    if gift := effect.to_poorest:
        yield tr("Give {money} to the poorest other player.", money=edition.in_words("money", gift))
    if gift := effect.from_richest:
        yield tr("Get {money} from the richest other player.", money=edition.in_words("money", gift))
    if effect.job != "same":
        yield tr(_JOB_CHANGES[effect.job])
    if effect.apartment != "same":
        yield tr(_MOVES[effect.apartment])
    if effect.miss_work:
        yield tr("Miss your next work.")
    if effect.lose_item:
        yield tr("Lose your oldest item.")
    if effect.recover:
        yield tr("Hand back {token}, if you have it.", token=edition.in_words("addiction", 1))


def _or_nothing(sentences: Iterable[str]) -> str:
    return " ".join(sentences) or tr("Nothing.")


def _span(faces: Sequence[int]) -> str:
    low, high = min(faces), max(faces)
    return f"{low}–{high}" if high - low + 1 == len(faces) > 1 else ", ".join(map(str, faces))


def _does(edition: kit.Edition, effect: RolledEffect) -> list[str]:
    sentences = list(_sentences(edition, effect))
    if effect.roll:
        sentences.append(tr("Then roll.") if sentences else tr_as("on a card", "Roll."))
    for each in effect.roll:
        result = _or_nothing(_sentences(edition, each))
        sentences.append(tr("On {faces}: {result}", faces=_span(each.faces), result=result))
    return sentences


def option_note(edition: kit.Edition, option: Option) -> str:
    price = [tr("Pay {money}.", money=edition.in_words("money", option.price))] if option.price else []
    return " ".join(price + _does(edition, option)) or tr("Nothing changes.")


def event_card(edition: kit.Edition, event: Event, homes: Sequence[str]) -> Card:
    lines = [event.text, " ".join(_does(edition, event))]
    lines += [
        f"{_home(edition, home)}: {_or_nothing(_sentences(edition, event.by_home.get(home, Effect())))}"
        for home in homes
        if event.by_home
    ]
    lines += [f"• {each.label}: {option_note(edition, each)}" for each in event.choices.values()]
    deck = tr("Event: {kind}", kind=_kind(event.kind)) if event.kind else tr("Event")
    text, colour = "\n".join(filter(None, lines)), _EVENT_COLOURS.get(event.kind, "#b5441f")
    return Card(event.title, text, deck, icon=event.icon, colour=colour, flavor=event.text)


def _benefits(edition: kit.Edition, lasting: Lasting) -> Iterator[str]:
    if lasting.saves:
        yield tr("Your expenses are {money} lower.", money=edition.in_words("money", lasting.saves))
    if lasting.earns:
        yield tr("+{money} whenever you work.", money=edition.in_words("money", lasting.earns))
    if lasting.joy:
        yield tr("+{joy} every turn.", joy=edition.in_words("joy", lasting.joy))
    if lasting.covers:
        yield tr("You lose no money to {kind} events.", kind=_kind(lasting.covers))


def item_card(edition: kit.Edition, item: Item) -> Card:
    if item.lasting:
        does = tr("Lasting: {effect}", effect=" ".join(_benefits(edition, item.lasting)) or tr("A keepsake."))
    else:
        does = tr("At once: {effect}", effect=_or_nothing(_does(edition, item)))
    price = tr("Costs {money}.", money=edition.in_words("money", item.price))
    text = "\n".join(filter(None, [f"{price} {does}", item.text]))
    return Card(item.title, text, deck=tr("Shop"), icon=item.icon, colour=_SHOP_COLOUR)
