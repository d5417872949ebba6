"""Several players are asked at once, and undo never reopens a private answer whose result is out."""

import random
from dataclasses import dataclass, field

import pytest

import boardlab as bl
from boardlab.kit import BANK
from tests.engine.bazaar import bazaar
from tests.properties import holds_in_random_play, position, saved_and_loaded
from tests.scenes import answer, payments

PEOPLE = ["Ana", "Ben", "Cy"]


@dataclass
class SealedBids:
    _bids: list[str] = field(default_factory=list)


def poll(private=False, **changes):
    """In each turn everybody picks a number of coins, and gets them unless another picked the same."""

    def take_turn(table, player):
        picks = table.ask_together(
            table.players, lambda picker: table.ask(picker, "luck", ["1", "2", "3"], private=private)
        )
        for picker, pick in picks.items():
            if list(picks.values()).count(pick) == 1:
                table.pay(BANK, picker, "coins", int(pick), "luck")
        table.ask(player, "walk", ["rest", "walk"])

    return bazaar(**{"take_turn": take_turn, "round_cap": 1, "player_counts": range(2, 41)} | changes)


def open_ids(match):
    return {question.player: question.id for question in match.questions}


def pick(match, **picks):
    for name, value in picks.items():
        match.answer(value, to=open_ids(match)[name])
    return match


def test_people_answer_in_any_order_and_each_question_keeps_its_id():
    match = bl.start(poll(), PEOPLE, seed=1)
    ids = open_ids(match)
    assert (list(ids), len(set(ids.values())), match.question.player) == (PEOPLE, 3, "Ana")
    match.answer("3", to=ids["Cy"])
    assert open_ids(match) == {"Ana": ids["Ana"], "Ben": ids["Ben"]}
    with pytest.raises(bl.IllegalAnswer, match="no longer open"):
        match.answer("1", to=ids["Cy"])
    match.answer("1")
    match.answer("1", to=ids["Ben"])
    assert payments(match, "luck") == [("Bank", "Cy", "coins", 3)]
    assert [question.topic for question in match.questions] == ["walk"]


def test_no_answer_shows_until_all_are_in_and_the_order_of_answering_never_does():
    match = bl.start(poll(), PEOPLE, ["random"], seed=1)
    untouched = match.frame, list(match.record.log)
    assert (pick(match, Cy="3", Ana="2").frame, match.record.log) == untouched
    in_order = answer(bl.start(poll(), PEOPLE, ["random"], seed=1), "2", "1", "3")
    assert pick(match, Ben="1").record.log == in_order.record.log
    assert list(match.log().query("kind == 'answer'").player) == [*PEOPLE, "random 1"]


def test_no_id_gives_a_hint_of_a_secret_answer():
    def take_turn(table, player):
        for bidder in table.players:
            bid = table.ask(bidder, "luck", ["1", "2"], private=True)
            table.state._bids.append(bid)

    def ids(*bids):
        match = bl.start(poll(take_turn=take_turn, state_type=SealedBids), PEOPLE, seed=1)
        return [answer(match, bid).question.id for bid in bids]

    # The last two are asked in the next turn, when the first bids are part of the game's state.
    assert ids("1", "2", "1", "1") == ids("2", "1", "1", "2")
    assert len(set(ids("1", "1", "1", "1"))) == 4


def test_bots_answer_at_once_and_as_in_a_simulation():
    match = bl.start(poll(), ["Ana"], ["random"] * 2, seed=1)
    assert [(entry.kind, entry.seat) for entry in match.record.inputs] == [("bot", 1), ("bot", 2)]
    runs = bl.simulate(poll(), ["random"] * 3, games=1)
    assert list(runs.results.coins) == [held["coins"] for held in runs.match(0).holdings.values()]


def test_a_partly_answered_batch_survives_a_save_an_undo_a_new_bot_and_the_bell():
    match = pick(bl.start(poll(), PEOPLE, seed=1), Cy="3")
    ids = open_ids(match)
    match = saved_and_loaded(pick(match, Ben="2"))
    match.undo()
    assert open_ids(match) == ids
    match.call_time()
    match.set_bot("Ana", "idle")
    match = saved_and_loaded(match)
    assert open_ids(match) == {"Ben": ids["Ben"]}
    assert [row[1:] for row in payments(pick(match, Ben="2"), "luck")] == [
        ("Ana", "coins", 1),
        ("Ben", "coins", 2),
        ("Cy", "coins", 3),
    ]


def test_a_question_of_any_kind_can_be_asked_together():
    def take_turn(table, player):
        bids = table.ask_together(table.players, lambda bidder: table.ask_amount(bidder, "luck", 0, 3))
        gifts = table.ask_together(bids, lambda giver: table.ask_bundle(giver, "rent", {"figs": 9}, 0, 9))
        for giver, gift in gifts.items():
            table.pay(BANK, giver, "figs", gift.get("figs", 0) + bids[giver], "rent")

    match = pick(bl.start(poll(take_turn=take_turn), PEOPLE[:2]), Ben=2, Ana=0)
    assert payments(pick(match, Ben={"figs": 5}, Ana={}), "rent") == [("Bank", "Ben", "figs", 7)]


def test_forty_people_answer_in_any_order():
    names = [f"Student {number}" for number in range(40)]
    match = bl.start(poll(), names)
    questions = random.Random(1).sample(match.questions, 40)
    for question in questions:
        match.answer("3" if question.player == "Student 17" else "1", to=question.id)
    assert payments(match, "luck") == [("Bank", "Student 17", "coins", 3)]


def test_odds_give_away_nothing_of_the_answers_that_are_in():
    def odds(**picks):
        match = pick(bl.start(poll(), PEOPLE, seed=1), **picks)
        return list(bl.odds(match, games=60).chance)

    chances = odds(Ana="3", Cy="1")
    assert chances == odds(Ana="1", Cy="3")
    assert chances[2] > chances[0]


def test_a_review_does_not_depend_on_the_order_of_answering():
    def review(order):
        match = bl.start(poll(), PEOPLE, seed=1)
        for _ in PEOPLE:
            answer(pick(match, **{name: str(1 + PEOPLE.index(name)) for name in order}), "rest")
        return bl.review(match, games=30)

    assert review(PEOPLE[::-1]).equals(review(PEOPLE))


@pytest.mark.slow
@pytest.mark.parametrize("private", [False, True])
def test_a_game_that_asks_together_passes_every_check(private):
    bl.check_game(poll(private), players=4, games=1)
    assert holds_in_random_play(poll(private), 4).is_over


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda table, player: [table.ask(player, "luck", ["a"]) for _ in range(2)], "asks idle 1 twice"),
        (lambda table, player: table.ask_together([player], print), "inside another"),
    ],
)
def test_a_batch_holds_one_question_for_each_player(ask, cause):
    game = poll(take_turn=lambda table, _: table.ask_together(table.players, lambda it: ask(table, it)))
    with pytest.raises(bl.BadSetup, match=cause):
        bl.start(game, bots=["idle"] * 2)


def test_a_private_answer_can_be_taken_back_while_others_have_yet_to_answer():
    match = pick(bl.start(poll(private=True), PEOPLE), Cy="3")
    match.call_time()
    match.undo()
    assert list(open_ids(match)) == PEOPLE


@pytest.mark.parametrize("picks", [("1", "2", "3"), ("1", "1", "1")], ids=["logged", "nothing logged"])
@pytest.mark.parametrize("reopened", [lambda match: match, saved_and_loaded], ids=["in play", "from a save"])
def test_a_private_answer_stands_once_its_result_is_shown(picks, reopened):
    match = reopened(answer(bl.start(poll(private=True), PEOPLE), *picks, "rest"))
    match.undo()  # Of the open answer that came after the result.
    before = position(match := reopened(match))
    assert not match.can_undo
    with pytest.raises(bl.IllegalAnswer, match="private and its result has been shown"):
        match.undo()
    assert position(match) == before


def test_a_private_answer_from_an_earlier_turn_stands_in_a_saved_game_too():
    match = answer(bl.start(poll(private=True), ["Ana"], ["idle"]), "2", "rest", "3")
    assert (match.is_over, match.can_undo, saved_and_loaded(match).can_undo) == (True, False, False)


def test_a_host_can_switch_undo_off_and_a_save_does_not_keep_that():
    match = answer(bl.start("pig", ["Ana", "Ben"], dice=[6, 6]), "hold")
    match.allow_undo = False
    assert (match.can_undo, saved_and_loaded(match).can_undo) == (False, True)
    with pytest.raises(bl.IllegalAnswer, match="switched off"):
        match.undo()
