"""Politraces as a reader in Spanish gets it."""

import re
from html import escape

import pytest

import boardlab as bl
import catalogs
from boardlab.engine.questions import random_bot
from boardlab.games.politraces import GAME
from boardlab.games.politraces.content.constants import BACKERS_PROMISE
from boardlab.language import in_language, tr
from tests.games.politraces.staging import NAMES, edited, landing, offer, right_letter, scene
from tests.scenes import answer, stack
from tests.spanish import english_in

pytestmark = pytest.mark.slow

EVERYTHING = {
    "investments": True,
    "runoff": True,
    "tough_debates": True,
    "labels": "classroom",
    "quick_start": True,
}


def log_in(code, match):
    return [match.box.translated(code).text_of(row, names=match.players) for row in match.record.log]


def wording_in(code, match):
    with in_language(code):
        return match.question.wording


def at_a_debate(way, **rest):
    """The first term is "tax"."""
    return answer(
        landing("debate_1", dice=[1], also=lambda it: stack(it, "debates", "debate_01"), **rest), way
    )


@pytest.mark.parametrize("house_rules", [{"rounds": 12, "donation": 3}, EVERYTHING | {"rounds": 5}])
def test_no_english_is_left_in_a_game(house_rules):
    match, texts = bl.start(GAME, NAMES[:5], seed=3, house_rules=house_rules, language="es"), set()
    while question := match.question:
        said, seen = question.wording, match.frame.scene
        texts |= {question.prompt, said.secret, *map(question.label, (*question.options, *question.limits))}
        texts |= {*said.notes.values(), *said.out_of_reach.values(), *said.warnings.values(), seen.status}
        texts |= {tag for tags in seen.tags.values() for tag in tags}
        match.answer(random_bot(question._view, question))
    box = match.box.translated("es")
    cards = [card for deck in box.cards.keys() - {"debates"} for card in box.cards[deck].values()]
    texts |= {f"{card.deck} {card.title} {card.text}" for card in cards}
    texts |= {f"{rule.title} {rule.text}" for rule in box.rules.values()}
    texts |= {box.fill(passage.text, **box.blanks) for _, passage in box.edition.paper.passages()}
    texts |= {*log_in("es", match), *match.frame.scene.verdicts.values(), *box.board.labels.values()}
    assert len(texts) > 300 and not any("{" in text for text in texts)
    assert english_in("<br>".join(map(escape, texts)), NAMES) == []


def test_two_at_one_table_each_read_a_term_in_their_own_language():
    match = at_a_debate("aloud")
    assert wording_in("es", match).secret.startswith("impuesto\nDinero que ")
    assert wording_in("es", match).on_request == ("Traducciones", "tax · налог · податок")
    assert wording_in("en", match).secret.startswith("tax\nMoney that ")
    match.answer("guessed_by:Ben")
    assert "¡Ben adivina “impuesto”!" in log_in("es", match)
    assert "Ben guesses “tax”!" in log_in("en", match)


@pytest.mark.parametrize(
    ("change", "word"),
    [
        (('es = "impuesto"', 'es = "tributo"'), "tributo"),
        ((' es = "impuesto",', ""), "impuesto"),  # From the catalog, as for a language with no column.
        (('en = "tax", ru = "налог", uk = "податок", es = "impuesto"', 'en = "tithe"'), "tithe"),
    ],
)
def test_a_term_comes_from_the_editions_column_or_else_the_catalog_or_stays(tmp_path, change, word):
    match = at_a_debate("quiz", edition=edited(tmp_path, change))
    letter = right_letter(match)
    assert wording_in("es", match).labels[letter] == word
    assert f"Ana responde “{word}”." in log_in("es", answer(match, letter))
    assert match.box.translated("es").card("debates", "debate_01").text.startswith(f"1. {word}")


def test_the_catalog_agrees_with_the_edition_and_no_clue_gives_its_term_away():
    edition = scene().box.edition
    for term in (term for card in edition.debates + edition.tough_debates for term in card.terms):
        assert catalogs.read("es", "politraces").get(term.en, "term").string == term.es
        with in_language("es"):
            roots = "|".join(word[:6] for word in term.es.split() if len(word) > 3) or term.es
            assert not re.search(rf"\b({roots})", tr(term.meaning), re.IGNORECASE), term.es


@pytest.mark.parametrize(
    ("promise", "read"), [("Hot microphone", "“Hot microphone”"), (BACKERS_PROMISE, "“Dame el cargo de ")]
)
def test_a_bots_promise_is_translated_and_a_persons_stays_as_typed(promise, read):
    match = answer(scene(ana={"money": 2}), "trade", offer("Ben", {"money": 1}, promise=promise))
    assert read in wording_in("es", match).prompt
    assert sum(read in line for line in log_in("es", answer(match, "accept"))) == 2
