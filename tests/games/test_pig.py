import pytest

import boardlab as bl
from tests.properties import holds_in_random_play
from tests.scenes import answer, hold, staged
from tests.spanish import english_in


def with_points(points, dice, bots=()):
    players = [] if bots else ["Ana"]
    return staged(
        "pig",
        players,
        lambda table: hold(table, table.players[0], points=points),
        bots=[*bots, "random"],
        dice=dice,
    )


def test_roll_is_automatic_at_first_and_then_a_choice():
    question = bl.start("pig", ["Ana", "Ben"], dice=[4]).question
    assert (question.player, set(question.options), question.about) == (
        "Ana",
        {"roll", "hold"},
        {"at_risk": 4},
    )


def test_roll_of_one_loses_the_turns_points():
    match = answer(bl.start("pig", ["Ana", "Ben"], dice=[6, 1, 2]), "roll")
    assert (match.holdings["Ana"], match.question.player) == ({"points": 0}, "Ben")


def test_hold_banks_the_turns_points_and_moves_the_pawn():
    match = answer(bl.start("pig", ["Ana", "Ben"], dice=[6, 5, 2]), "roll", "hold")
    assert (match.holdings["Ana"], match.frame.pawns["Ana"], match.question.player) == (
        {"points": 11},
        10,
        "Ben",
    )


def test_win_needs_the_points_banked():
    match = with_points(96, dice=[4])
    assert not match.is_over
    assert answer(match, "hold").winners == {"Ana"}


@pytest.mark.parametrize(
    ("points", "dice", "banked"), [(0, [6, 6, 5, 2, 2], 21), (0, [5] * 4, 20), (95, [3, 2], 5)]
)
def test_hold_at_20_also_holds_when_that_wins(points, dice, banked):
    match = with_points(points, dice, bots=["hold_at_20"])
    assert [row.amount for row in match.record.ledger if row.turn == 1] == [banked]


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 5])
def test_pig_is_a_sound_game(seats):
    bl.check_game("pig", players=seats, games=1)
    assert len(holds_in_random_play("pig", seats, seed=seats).winners) == 1


def test_pig_has_no_english_in_spanish():
    match = bl.start("pig", ["Ana", "Beto"], dice=[1, 6, 1, 4, 5], language="es")
    question = match.question
    asked = [question.prompt, *question.notes.values(), *map(question.label, question.options)]
    told = list(map(match.text_of, answer(match, "roll", "hold").record.log))
    assert "Ana asegura 4 puntos." in told
    assert english_in("<br>".join([*asked, *told])) == []
