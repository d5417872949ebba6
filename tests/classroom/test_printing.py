import re
from html import escape, unescape

import pytest

from boardlab import BadFile, BadSetup
from boardlab.classroom.paper.cards import card_sheets
from boardlab.classroom.paper.printing import print_html
from boardlab.engine.scene import Card
from boardlab.language import language_codes
from boardlab.library import find_game
from tests.classroom.test_rulebook import everything_on
from tests.drawing.samples import GAMES, box_of
from tests.spanish import english_in

OVERFLOWING = """parts => parts
  .filter(part => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1)
  .map(part => part.textContent.trim().slice(0, 60))"""
PLACES = """cards => cards.map(card => {
  const box = card.getBoundingClientRect(), page = card.closest(".page").getBoundingClientRect();
  const [left, right, top] = [box.left - page.left, page.right - box.right, box.top - page.top];
  return {text: card.textContent, left, right, top};
})"""


def edited(tmp_path, game, old, new):
    text = find_game(game).edition_file.read_text(encoding="utf-8")
    assert old in text
    path = tmp_path / "mine.toml"
    path.write_text(text.replace(old, new), encoding="utf-8")
    return box_of(game, path)


@pytest.mark.parametrize("game", [*GAMES, "pig"])
def test_the_print_out_has_every_card_and_needs_no_other_file(game):
    box = box_of(game)
    html = print_html(box)
    cards = [card for deck in box.cards.values() for card in deck.values()]
    wanted = [text for card in cards for text in (card.title, card.text, card.back)]
    shown = unescape(html)
    assert [text for text in wanted if text not in shown] == []
    assert html.count('<div class="place"><div class="card') == 2 * len(cards)
    assert not re.search(r"\b(src|href)=|url\(|@import|<script", html)


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("has_house_rules", [False, True])
def test_a_print_out_in_spanish_leaves_no_english(game, has_house_rules):
    html = print_html(box_of(game, **everything_on(game) if has_house_rules else {}), language="es")
    assert '<html lang="es">' in html
    # A budget account keeps its official name, and a debate term is given in other languages too.
    assert english_in(re.sub(r"<li> \d+\. .*; cuenta .*|\([^()]*[\u0430-\u044f][^()]*\)", "", html)) == []


def test_an_unknown_language_is_refused():
    with pytest.raises(BadSetup, match="en, es"):
        print_html(box_of("pig"), language="xx")


def test_a_teachers_words_are_printed_as_plain_text(tmp_path):
    html = print_html(edited(tmp_path, "bootstraps", 'label = "Shop"', 'label = "<b>Al</b>"'))
    assert escape("<b>Al</b>") in html
    assert "<b>Al" not in html


def test_house_rules_are_listed_only_when_changed():
    assert "House rules in force" not in print_html(box_of("bootstraps"))
    assert "Rounds: 12." in print_html(box_of("bootstraps", rounds=12))


def test_counters_of_an_unknown_asset_are_refused(tmp_path):
    with pytest.raises(BadFile, match="Did you mean 'joy'"):
        edited(tmp_path, "bootstraps", '{ asset = "joy", value', '{ asset = "jyo", value')


def test_every_reference_that_a_card_cites_is_listed_with_its_source():
    cards, references = unescape(print_html(box_of("yes_we_can"))).split("<h2>References</h2>")
    assert set(re.findall(r"Reference (\d+)\.", cards)) == set(re.findall(r"<li> (\d+)\. ", references))
    assert "1. Grants to States for Medicaid; Health and Human Services" in references
    assert "Public Budget Database" in references


def test_a_back_gives_nothing_away_about_its_card():
    deck = {
        "one": Card("A", deck="Luck: good", icon="1", colour="#00ff00"),
        "two": Card("B", deck="Luck: bad"),
    }
    (sheet,) = card_sheets({"luck": deck})
    assert len({(card.deck, card.deck_colour, card.deck_icon) for card in sheet.backs if card}) == 1


def test_a_wordy_deck_gets_larger_cards():
    decks = {"short": {"one": Card("A", "Pay 1.")}, "long": {"one": Card("A", "Pay one more. " * 60)}}
    assert [sheet.across for sheet in card_sheets(decks)] == [4, 2]


@pytest.mark.browser
@pytest.mark.parametrize("game", GAMES)
def test_no_words_are_cut_off_and_cards_fall_on_the_fronts_of_sheets(page, game):
    page.emulate_media(media="print")
    for language in language_codes():
        page.set_content(print_html(box_of(game), language=language))
        assert page.locator(".card, .counter, .page").evaluate_all(OVERFLOWING) == []
        sides = page.locator(".page:visible").evaluate_all("pages => pages.map(it => it.matches('.fronts'))")
        assert {number % 2 for number, is_front in enumerate(sides, 1) if is_front} == {1}


@pytest.mark.browser
def test_each_back_is_behind_its_card_when_the_sheet_is_turned(page):
    page.emulate_media(media="print")
    box, pairs = box_of("yes_we_can"), 0
    page.set_content(print_html(box))
    two_sided = [card for deck in box.cards.values() for card in deck.values() if card.back]
    for fronts, backs in zip(page.locator(".fronts").all(), page.locator(".backs").all(), strict=True):
        behind = {
            (round(card["right"]), round(card["top"])): card["text"]
            for card in backs.locator(".card").evaluate_all(PLACES)
        }
        for card in fronts.locator(".card").evaluate_all(PLACES):
            back = behind[round(card["left"]), round(card["top"])]
            if faces := [face for face in two_sided if face.title + face.text in card["text"]]:
                assert any(face.back in back for face in faces)
                pairs += 1
    assert pairs == len(two_sided) >= 42


@pytest.mark.browser
@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_every_frame_fits_one_side_of_the_paper(page, paper):
    page.set_content(print_html(box_of("pig")))
    page.check("#large")
    frames = page.locator(".page:visible").count()
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == frames + 2  # Rules and scores.
