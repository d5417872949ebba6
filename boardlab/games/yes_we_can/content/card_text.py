"""The words on the cards. They are made from the numbers, so the two cannot disagree."""

from collections.abc import Sequence
from functools import reduce
from itertools import groupby

from boardlab.kit import Card
from boardlab.language import plural, tr

from .cards import Ambition, Bracket, Career, Decks, Spending, TaxTable


def career_card(edition: Decks, career: Career) -> Card:
    lines, lowest = [], 2
    for wage in career.wages:
        pay = edition.dollars(wage.pay)
        if lowest == wage.up_to:
            lines.append(tr("Roll {number}: {pay}.", number=lowest, pay=pay))
        else:
            lines.append(tr("Roll {low} to {high}: {pay}.", low=lowest, high=wage.up_to, pay=pay))
        lowest = wage.up_to + 1
    return _card(edition, "career", career, lines)


def ambition_card(edition: Decks, card: Ambition, swapped: bool = False) -> Card:
    wins, losses = either(card.winning_rolls(swapped)), either(card.winning_rolls(not swapped))
    lines = [
        tr("Roll {numbers}: collect {sum}.", numbers=wins, sum=edition.dollars(card.gain)),
        tr("Roll {numbers}: pay {sum}.", numbers=losses, sum=edition.dollars(card.loss)),
    ]
    return _card(edition, "ambition", card, lines)


def spending_card(edition: Decks, deck: str, card: Spending) -> Card:
    """It leads with what the money bought. The exact figure and the deck's own words are its small print."""
    bought = card.programme.removesuffix(".")
    title = f"{bought}: {_roughly(card.millions)}" if card.millions else bought
    if card.pay < 0:
        bill = tr("In this game, you collect {sum}.", sum=edition.dollars(-card.pay))
    else:
        bill = tr("In this game, you pay {sum}.", sum=edition.dollars(card.pay))
    look = edition.decks[deck]
    small_print = " ".join(filter(None, [look.note, card.fact, look.text]))
    return Card(title, bill, look.label, small_print, card.icon or look.icon, look.colour)


def _roughly(millions: int) -> str:
    """Such as "$50 billion", "$4.2 billion" or "$863 million"."""
    if millions < 1_000:
        return plural("${count} million", "${count} million", millions)
    return tr("${billions:,g} billion", billions=round(millions / 1_000, 1 if millions < 10_000 else 0))


def _card(edition: Decks, name: str, card: Career | Ambition, lines: list[str]) -> Card:
    deck = edition.decks[name]
    text = "\n".join(filter(None, [card.text, *lines, deck.text]))
    return Card(card.title, text, deck.label, deck.note, card.icon or deck.icon, deck.colour, card.text)


def tax_rows(edition: Decks, taxes: TaxTable) -> list[str]:
    """A tax table in words, a row for each bracket."""
    ends = [bracket.start for bracket in taxes.brackets[1:]]
    rows = [
        f"• {_holdings(edition, bracket.start, end)}: {_bill(edition, bracket)}"
        for bracket, end in zip(taxes.brackets, [*ends, None], strict=True)
    ]
    has_rates = any(bracket.percent for bracket in taxes.brackets)
    return [*rows, tr("Round down to a whole dollar.")] if has_rates else rows


def _holdings(edition: Decks, start: int, end: int | None) -> str:
    if end is None:
        return tr("{low} or more", low=edition.dollars(start)) if start else tr("Whatever you hold")
    return tr("{low} to {high}", low=edition.dollars(start), high=edition.dollars(end - 1))


def _bill(edition: Decks, bracket: Bracket) -> str:
    tax, start = edition.dollars(bracket.tax), edition.dollars(bracket.start)
    if not bracket.percent:
        return tr("pay {tax}.", tax=tax)
    formula = f"{tax} + {bracket.percent}%" if bracket.tax else f"{bracket.percent}%"
    if bracket.start:
        return tr("pay {formula} of what is over {start}.", formula=formula, start=start)
    return tr("pay {formula} of it.", formula=formula)


def limits_in_words(limits: Sequence[int]) -> str:
    """Such as "8 at a table of 1, 2 or 3, or 4 at a table of 4, 5 or 6"."""
    alike = groupby(range(1, len(limits) + 1), key=lambda seats: limits[seats - 1])
    cases = [
        tr("{limit} at a table of {seats}", limit=limit, seats=either([*seats])) for limit, seats in alike
    ]
    return reduce(lambda first, last: tr("{first}, or {last}", first=first, last=last), cases)


def either(numbers: Sequence[int]) -> str:
    """Such as "1, 2 or 4"."""
    *first, last = map(str, numbers)
    return tr("{first} or {last}", first=", ".join(first), last=last) if first else last
