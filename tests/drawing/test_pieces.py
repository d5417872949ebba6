from xml.etree import ElementTree

import pytest

import boardlab as bl
from boardlab.drawing import card_html, dice_svg, match_html, pawn_svg, player_style
from boardlab.drawing.markup import luminance
from boardlab.engine.scene import Card
from tests.drawing.samples import NAMES


def words(html):
    return " ".join(ElementTree.fromstring(html.split("</style>")[-1]).itertext())


def test_eight_seats_differ_in_colour_in_shape_and_in_dash():
    assert [len(set(trait)) for trait in zip(*map(player_style, range(8)), strict=True)] == [8, 8, 8]
    assert len({pawn_svg(seat) for seat in range(64)}) == 64


@pytest.mark.parametrize("ground", ["#ffffff", "#212121"])
def test_every_seat_shows_on_light_and_on_dark(ground):
    for seat in range(8):
        darker, lighter = sorted(luminance(colour) + 0.05 for colour in (ground, player_style(seat).colour))
        assert lighter / darker >= 3


def test_plotly_knows_every_symbol_and_dash():
    from plotly.graph_objects import Scatter

    for style in map(player_style, range(8)):
        line = Scatter(marker_symbol=style.symbol, line_dash=style.dash, line_color=style.colour)
        assert line.marker.symbol == style.symbol


def test_a_die_has_as_many_pips_as_its_face():
    assert [dice_svg([face]).count("<circle") for face in range(1, 7)] == [1, 2, 3, 4, 5, 6]
    assert 'aria-label="Rolled 3 and 4"' in dice_svg((3, 4))
    assert dice_svg(()) == ""


def test_a_card_shows_both_sides_as_plain_text():
    html = card_html(Card("<b>Al</b>", "$5 & $6", "<i>", "O'Neil <br>", "<u>", '"><s>'))
    for text in ("<b>Al</b>", "$5 & $6", "O'Neil <br>", "<u>"):
        assert text in words(html)
    assert "<s>" not in html


def test_a_match_in_play_shows_its_seed_holdings_and_turn():
    match = bl.start("pig", NAMES, seed=77, dice=[5, 2])
    match.answer("hold")
    shown = words(match_html(match))
    for text in ("seed 77", "5 points", "the turn of $5 & $6", *NAMES):
        assert text in shown


def test_a_finished_match_lists_the_winner_first():
    match = bl.start("pig", bots=["random", "hold_at_20"], seed=1)
    assert match.winners == {"hold_at_20 1"}
    shown = words(match_html(match))
    assert "Won by hold_at_20 1" in shown
    assert shown.index("place 1") < shown.rindex("random 1")
