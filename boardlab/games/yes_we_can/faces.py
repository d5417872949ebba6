"""What is printed on each card. The numbers are worded from the data, so they cannot disagree with it."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from boardlab.games.yes_we_can.pieces import Ambition, Bracket, Career, Spending, TaxTable
from boardlab.kit import Card

if TYPE_CHECKING:
    from boardlab.games.yes_we_can.content import Edition


def all_faces(edition: Edition) -> dict[str, dict[str, Card]]:
    return {
        "career": {key: career_face(edition, card) for key, card in edition.career.items()},
        "ambition": {key: ambition_face(edition, card) for key, card in edition.ambition.items()},
    } | {
        deck: {key: spending_face(edition, deck, card) for key, card in cards.items()}
        for deck, cards in edition.spending.items()
    }


def career_face(edition: Edition, career: Career) -> Card:
    lines, lowest = [], 2
    for wage in career.wages:
        rolls = str(lowest) if lowest == wage.up_to else f"{lowest} to {wage.up_to}"
        lines.append(f"Roll {rolls}: {edition.dollars(wage.pay)}.")
        lowest = wage.up_to + 1
    return _card(edition, "career", career.title, [career.text, *lines], career.icon)


def ambition_face(edition: Edition, card: Ambition, swapped: bool = False) -> Card:
    lines = [
        card.text,
        f"Roll {either(card.winning_faces(swapped))}: collect {edition.dollars(card.gain)}.",
        f"Roll {either(card.winning_faces(not swapped))}: pay {edition.dollars(card.loss)}.",
    ]
    return _card(edition, "ambition", card.title, lines, card.icon)


def spending_face(edition: Edition, deck: str, card: Spending) -> Card:
    title = f"Pay {edition.dollars(card.pay)}"
    return _card(edition, deck, title, [card.citation], card.icon, card.fact)


def _card(edition: Edition, name: str, title: str, lines: list[str], icon: str, back: str = "") -> Card:
    deck = edition.decks[name]
    text = "\n".join(filter(None, [*lines, deck.text]))
    return Card(title, text, deck.label, f"{deck.note} {back}".strip(), icon or deck.icon, deck.colour)


def tax_rows(edition: Edition, taxes: TaxTable) -> list[str]:
    """A tax table in words, a row for each bracket."""
    ends = [bracket.start for bracket in taxes.brackets[1:]]
    rows = [
        f"• {_holdings(edition, bracket.start, end)}: pay {_bill(edition, bracket)}."
        for bracket, end in zip(taxes.brackets, [*ends, None], strict=True)
    ]
    has_rates = any(bracket.percent for bracket in taxes.brackets)
    return [*rows, "Round down to a whole dollar."] if has_rates else rows


def _holdings(edition: Edition, start: int, end: int | None) -> str:
    if end is None:
        return f"{edition.dollars(start)} or more" if start else "Whatever you hold"
    return f"{edition.dollars(start)} to {edition.dollars(end - 1)}"


def _bill(edition: Edition, bracket: Bracket) -> str:
    if not bracket.percent:
        return edition.dollars(bracket.tax)
    base = f"what is over {edition.dollars(bracket.start)}" if bracket.start else "it"
    fixed = f"{edition.dollars(bracket.tax)} + " if bracket.tax else ""
    return f"{fixed}{bracket.percent}% of {base}"


def limits_in_words(limits: Sequence[int]) -> str:
    """Such as "8 at a table of 1, 2 or 3, or 4 at a table of 4, 5 or 6"."""
    alike = groupby(range(1, len(limits) + 1), key=lambda seats: limits[seats - 1])
    return ", or ".join(f"{limit} at a table of {either(list(seats))}" for limit, seats in alike)


def either(numbers: Sequence[int]) -> str:
    """Such as "1, 2 or 4"."""
    *first, last = map(str, numbers)
    return f"{', '.join(first)} or {last}" if first else last
