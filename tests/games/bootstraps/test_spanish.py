import random
from html import escape

import pytest

import boardlab as bl
from boardlab.kit import random_bot
from boardlab.language import in_language
from tests.drawing.samples import box_of
from tests.games.bootstraps.test_play import HARSH, POLICIES
from tests.spanish import english_in


def test_a_card_is_whole_sentences_with_real_plurals():
    card = box_of("bootstraps").translated("es").card("shop", "market_stall")
    assert "Tira el dado. Con 1–2: +1 moneda. Con 3–4: +3 monedas." in card.text


def test_a_teachers_own_card_keeps_her_words_and_gets_its_effect_in_spanish():
    mine = {"events": {"hail": {"title": "Hail", "text": "Dents.", "kind": "weather", "money": -1}}}
    card = box_of("bootstraps", mine).translated("es").card("events", "hail")
    assert (card.title, card.text, card.deck) == ("Hail", "Dents.\n−1 moneda.", "Evento: weather")


def texts_of_a_game(house_rules, seed):
    match = bl.start("bootstraps", ["Ana", "Luz", "Eva"], house_rules=house_rules, seed=seed)
    luck = random.Random(seed)
    while True:
        with in_language("es"):
            scene = match.frame.translated().scene
            yield from (scene.status, *scene.verdicts.values(), *map(" ".join, scene.tags.values()))
            if not (question := match.question):
                break
            words = question.wording
        yield words.prompt
        for part in (words.labels, words.notes, words.out_of_reach, words.warnings):
            yield from part.values()
        match.answer(random_bot(question._view, question) if luck.random() < 0.7 else question.default)
    yield from match.log("es").text


@pytest.mark.slow
@pytest.mark.parametrize("house_rules", [POLICIES, HARSH])
def test_a_whole_game_leaves_no_english(house_rules):
    texts = set(texts_of_a_game(house_rules, seed=1))
    assert any(text.startswith("Haz una acción extra") for text in texts)
    assert english_in("<br>".join(map(escape, texts))) == []
