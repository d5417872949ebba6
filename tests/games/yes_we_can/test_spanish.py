"""Yes We Can? in Spanish: no English is left, and every figure keeps its value."""

import random
import re

import pytest

import boardlab as bl
from boardlab.language import in_language
from tests.games.yes_we_can.setting import ana_lands_on, ana_on
from tests.spanish import english_in

OPTIONAL = ("ambition_streak", "well_rested", "say_sorry", "sell_button", "students_compute_tax")
NAMES = ("Build America",)


def words_on(card):
    return [card.title, card.text, card.deck, card.back] if card else []


def all_that_is_read(match):
    """Plays to the end, with answers picked at random."""
    luck, box = random.Random(0), match.box.translated("es")
    while True:
        scene = match.frame.scene
        yield from [scene.status, *scene.verdicts.values(), *words_on(scene.cards[0])]
        yield from (tag for tags in scene.tags.values() for tag in tags)
        if match.is_over:
            break
        question, wording = match.question, match.question.wording
        yield from [wording.prompt, *words_on(wording.card), *map(question.label, question.options)]
        yield from [*wording.notes.values(), *wording.warnings.values(), *wording.out_of_reach.values()]
        match.answer(luck.choice(question.options or [8_000]))
    yield from match.log()["text"]
    yield from (words for deck in box.cards.values() for card in deck.values() for words in words_on(card))
    yield from (words for rule in box.rules.values() for words in (rule.title, rule.text))


@pytest.mark.slow
@pytest.mark.parametrize(("labels", "taxes"), [("original", "standard"), ("classroom", "progressive")])
def test_a_whole_game_has_no_english(labels, taxes):
    rules = dict.fromkeys(OPTIONAL, True) | {"labels": labels, "tax_table": taxes, "rounds": 15}
    match = bl.start("yes_we_can", ["Ana", "Beto", "Cris"], seed=1, house_rules=rules, language="es")
    assert english_in("<br>".join(set(all_that_is_read(match))), NAMES) == []
    assert {"organize", "sell_button", "ambition", "tax"} <= {row.reason for row in match.record.log}


def test_real_figures_keep_their_value():
    box = ana_on("jan_1").box
    spanish = box.translated("es")
    care = spanish.card("national_debt", "veterans_health_care")
    assert care.title == "Atención médica para veteranos: $50 mil millones"
    assert care.back.startswith("Gasto real en el año fiscal 2015: $50,345 millones. Referencia 5.")
    for deck, cards in box.cards.items():
        for key, card in cards.items():
            said, dicho = (" ".join(words_on(each)) for each in (card, spanish.card(deck, key)))
            assert re.findall(r"\d+(?:[.,]\d+)*", said) == re.findall(r"\d+(?:[.,]\d+)*", dicho)
            assert ("billion" in said) == ("mil millones" in dicho)


def test_the_log_translates_both_the_date_and_the_day_of_a_button():
    match = ana_lands_on("jan_8")
    match.answer("apr_15")
    assert "Ana pone un botón en “15 abr: Impuesto patriótico”." in list(match.log(language="es")["text"])


def test_the_card_of_a_streak_is_translated():
    match = ana_on("jan_26", dice=[1], decks={"ambition": ["app"]}, ambition_streak=True)
    match.answer("one_die")
    with in_language("es"):
        assert "Con 1, 2, 3, 4 o 5: cobra $60,000." in match.question.wording.card.text
        assert "Con 6: paga $8,000." in match.frame.card.text
