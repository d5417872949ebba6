"""The catalogs are whole, and a language changes only words."""

import json
import re
import shutil
from pathlib import Path

import pytest

import boardlab as bl
import catalogs
from boardlab import language
from boardlab.drawing import card_html
from boardlab.language import (
    best_language,
    in_language,
    language_codes,
    language_name,
    number,
    plural,
    series_of,
    tr,
)

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1"


@pytest.mark.slow
@pytest.mark.parametrize("code", language_codes()[1:])
def test_every_message_is_translated_with_the_same_blanks(code):
    assert list(catalogs.problems(code)) == [], f"Run: python catalogs.py {code}"


@pytest.fixture
def own_catalogs(tmp_path, monkeypatch):
    """A copy of Pig's catalog, in a folder that the test may change."""
    (tmp_path / "es").mkdir()
    shutil.copy(catalogs.path_of("es", "pig"), tmp_path / "es")
    for module in (catalogs, language):
        monkeypatch.setattr(module, "CATALOGS", tmp_path)
    caches = (catalogs.read, language_codes)
    for cache in caches:
        cache.cache_clear()
    yield tmp_path
    for cache in caches:
        cache.cache_clear()


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda text: "", "is not translated"),
        (lambda text: text.replace("{player}", "{jugador}"), "has other blanks"),
        (lambda text: text.replace("{player}", "Ana"), "has other blanks"),
        (lambda text: text + " {", "has other blanks"),
        (None, "is missing"),
    ],
)
def test_a_missing_message_or_a_wrong_blank_is_found(own_catalogs, spoil, complaint):
    assert list(catalogs.problems("es", ["pig"])) == []
    pig = catalogs.read("es", "pig")
    message = next(it for it in pig if "{player}" in it.id)
    if spoil:
        message.string = spoil(message.string)
    else:
        pig.delete(message.id)
    catalogs.write("es", "pig", pig)
    (problem,) = catalogs.problems("es", ["pig"])
    assert complaint in problem


def test_a_third_language_needs_only_a_catalog(own_catalogs):
    """Polish has three plural forms, and a decimal comma."""
    catalogs.update("pl", "pig")
    pig = catalogs.read("pl", "pig")
    pig["{count} points"].string = ("{count} punkt", "{count} punkty", "{count} punktów")
    catalogs.write("pl", "pig", pig)
    box = bl.start("pig", ["Ana", "Ben"], language="pl").box
    assert [box.amount("points", n) for n in (1, 2, 5)] == ["1 punkt", "2 punkty", "5 punktów"]
    with in_language(best_language(["pl-PL"])):
        assert number(0.5) == "0,5"


def test_a_language_with_a_region_is_found_by_its_code_and_by_its_tag(own_catalogs):
    catalogs.update("pt_BR", "pig")
    assert [best_language([wanted]) for wanted in ("pt_BR", "pt-br")] == ["pt_BR", "pt_BR"]
    assert language_name("pt_BR") == "Português (Brasil)"


def test_an_unknown_language_is_refused_with_those_that_exist():
    for ask in (
        lambda: bl.start("pig", ["Ana", "Ben"], language="fr"),
        lambda: bl.play("pig", ["Ana", "Ben"], language="fr", save=False),
        lambda: bl.start("pig", ["Ana", "Ben"]).log(language="fr"),
    ):
        with pytest.raises(bl.BadSetup, match=r"'fr'.*\ben\b.*\bes\b"):
            ask()


def test_a_browser_gets_the_first_of_its_languages_that_there_is():
    wanted = (["es-MX", "en"], ["fr", "ES"], ["en-US", "es"], ["fr"], [])
    assert list(map(best_language, wanted)) == ["es", "es", "en", "en", "en"]


def test_plurals_lists_and_users_braces():
    with in_language("es"):
        counted = [plural("{count} student in", "{count} students in", count) for count in (1, 1200)]
        assert counted == ["Ya entró 1 estudiante", "Ya entraron 1,200 estudiantes"]
        assert series_of(["Ana", "Ben", "Cy"]) == "Ana, Ben y Cy"
        assert [series_of(["Ana", it]) for it in ("Iguana", "hielo")] == ["Ana e Iguana", "Ana y hielo"]
        assert tr("You play after {player}.", player="{player} {0}") == "Vas después de {player} {0}."


def played(game, **more):
    match = bl.start(game, ["Ana"], ["random"] * 2, seed=5, **more)
    for _ in range(25):
        if match.question:
            assert match.question.prompt
            match.answer(match.question.default)
    return match


@pytest.mark.slow
@pytest.mark.parametrize("game", bl.catalog())
def test_the_same_seed_gives_the_same_save_which_opens_in_either_language(game, tmp_path):
    english, spanish = played(game), played(game, language="es")
    for name, match in {"en": english, "es": spanish}.items():
        match.save(tmp_path / name)
    saves = [json.loads((tmp_path / name).read_bytes()) | {"id": ""} for name in ("en", "es")]
    assert saves[0] == saves[1] and saves[0]["ledger"]
    assert bl.load(tmp_path / "en").log(language="es").equals(spanish.log())
    assert bl.load(tmp_path / "es").log().equals(english.log())
    assert (english.log().text == spanish.log().text).mean() < 0.05


@pytest.mark.parametrize("game", bl.catalog())
def test_a_card_has_the_same_color_in_either_language(game):
    def colors(language):
        decks = bl.start(game, ["Ana", "Ben", "Cy"], language=language).box.cards.values()
        return [re.findall("#\\w{6}", card_html(card)) for deck in decks for card in deck.values()]

    assert colors("es") == colors("en")


def test_a_teachers_own_card_and_a_players_name_show_as_they_were_written():
    card = {"events": {"bus_strike": {"title": "Bus strike", "money": -2}}}
    match = bl.start("bootstraps", ["Cook"], edition=card, language="es", seed=1)
    face = match.box.cards["events"]["bus_strike"]
    assert face.title == "Bus strike" and "monedas" in face.text
    assert "Cook" in match.log().text[0] and "rolls" not in match.log().text[0]


def test_a_format_1_save_keeps_its_english_lines_and_goes_on_in_spanish():
    path = FORMAT_1 / "bootstraps-mid-turn.json"
    stored, match = json.loads(path.read_bytes()), bl.load(path)
    closed = stored["closed"]["log"]
    match.answer(match.question.default)
    lines = list(match.log(language="es").text)
    assert lines[:closed] == [row[-1] for row in stored["log"][:closed]]
    assert lines[closed:] and not set(lines[closed:]) & set(match.log().text)
