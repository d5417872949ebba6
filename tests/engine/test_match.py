from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardlab as bl
from boardlab.engine.match import Match
from boardlab.games import pig
from boardlab.kit import BANK
from boardlab.library import prepare
from tests.engine.bazaar import BAZAAR, bazaar, take_turn
from tests.properties import holds_in_random_play, position
from tests.scenes import answer, payments, why_out

DEAL = {"to": "Ben", "give": {"figs": 1}, "take": {"coins": 2}, "promise": "I owe you {player}"}


def in_debt(**more):
    return answer(bl.start(BAZAAR, ["Ana", "Ben"], seed=1, house_rules={"purse": [0, 5]}, **more), "rest")


def with_frames(*bots):
    return Match.begin(prepare(BAZAAR, ["Ana"], bots), seed=1, keep_frames=True)


@pytest.mark.slow
@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(seats=st.integers(2, 4), seed=st.integers(0, 10**6), rent=st.integers(0, 4), tolls=st.booleans())
def test_the_properties_hold_in_random_play(seats, seed, rent, tolls):
    holds_in_random_play(BAZAAR, seats, {"rent": rent, "tolls": tolls}, seed)


def test_a_debt_forces_a_trade_that_another_player_answers_in_mid_turn():
    match = in_debt()
    assert (match.question.kind, match.question.player, match.question.reason) == ("offer", "Ana", "debt")
    match.answer(DEAL)
    assert (match.question.player, match.frame.player) == ("Ben", "Ana")
    match.answer("yes")
    assert payments(match, "debt") == [("Ana", "Ben", "figs", 1), ("Ben", "Ana", "coins", 2)]
    assert (match.question.kind, match.question.player) == ("bundle", "Ana")
    assert any("a promise: “I owe you {player}”" in match.text_of(row) for row in match.record.log)


@pytest.mark.parametrize(
    ("offer", "cause"),
    [
        (DEAL | {"to": "Bem"}, "Did you mean 'Ben'"),
        (DEAL | {"to": "Ana"}, "partner 'Ana'"),
        (DEAL | {"give": {"figs": 4}}, "from 0 to 3"),
        (DEAL | {"give": {"figs": -1}}, "from 0 to 3"),
        (DEAL | {"take": {"coin": 1}}, "Did you mean 'coins'"),
        (DEAL | {"promis": ""}, "Did you mean 'promise'"),
        (DEAL | {"promise": "x" * 201}, "at most 200"),
        ("yes", "An offer is None or"),
    ],
)
def test_an_illegal_offer_says_what_is_allowed(offer, cause):
    with pytest.raises(bl.IllegalAnswer, match=cause):
        in_debt().answer(offer)


def test_a_bundle_must_add_up():
    match = answer(bl.start(BAZAAR, ["Ana", "Ben"]), "rest")
    with pytest.raises(bl.IllegalAnswer, match="add up to 2, not 3"):
        match.answer({"coins": 2, "figs": 1})
    match.answer({"coins": 2, "figs": 0})
    assert payments(match, "rent") == [("Ana", "Bank", "coins", 2)]


def test_an_answer_to_a_closed_question_is_refused():
    match = bl.start("pig", ["Ana", "Ben"], dice=[2, 3])
    asked = match.question.id
    match.answer("roll", to=asked)
    with pytest.raises(bl.IllegalAnswer, match="no longer open"):
        match.answer("roll", to=asked)


def test_a_question_down_another_line_of_play_has_another_id():
    match = bl.start(BAZAAR, ["Ana", "Ben"], seed=1)
    after_resting = answer(match, "rest").question.id
    match.undo()
    assert answer(match, "walk").question.id != after_resting


def test_a_bot_is_asked_once_however_often_its_turn_is_played_again():
    asked = []

    def obliging(view, question):
        asked.append(question.topic)
        return "yes"

    match = bl.start(BAZAAR, ["Ana"], [obliging], house_rules={"purse": [0, 5]})
    answer(match, "rest", DEAL | {"to": "obliging 1"}, {"coins": 2})
    assert asked == ["debt.reply"]


def test_a_failing_bot_changes_nothing():
    match = answer(bl.start(BAZAAR, ["Ana"], [lambda view, question: "fly"]), "rest", {"coins": 2})
    before = position(match)
    with pytest.raises(bl.IllegalAnswer, match="The bot playing bot 1 misanswered 'walk'"):
        match.answer(0)
    assert position(match) == before


def test_undo_goes_back_over_the_bots_turns_and_cannot_roll_again():
    match = bl.start("pig", ["Ana"], ["hold_at_20"], seed=3)
    before = position(match)
    after = position(answer(match, "hold"))
    match.undo()
    assert position(match) == before
    assert position(answer(match, "hold")) == after


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(bl.IllegalAnswer, match="no answer to take back"):
        bl.start(BAZAAR, ["Ana", "Ben"]).undo()


def test_an_undo_past_a_seen_die_is_counted_and_can_be_switched_off():
    match = bl.start(BAZAAR, ["Ana", "Ben"])
    answer(match, "rest").undo()
    assert match.luck_undone == 0
    answer(match, "walk").undo()
    assert match.luck_undone == 1
    match.may_undo_luck = False
    with pytest.raises(bl.IllegalAnswer, match="has been seen"):
        answer(match, "walk").undo()


def test_an_undo_before_the_die_is_revealed_is_free():
    match = with_frames("idle")
    match.may_undo_luck = False
    answer(match, "walk").undo()
    assert (match.luck_undone, match.question.reason) == (0, "walk")


def test_frames_show_nothing_ahead_of_a_press():
    match = answer(with_frames("idle"), "walk")
    assert (match.frame.coming.kind, match.frame.dice, match.frame.pawns["Ana"]) == ("roll", (), 0)
    assert match.record.log[match.frame.logged].kind == "roll"
    match.reveal()
    assert (match.frame.coming.kind, match.frame.card) == ("draw", None)
    assert match.frame.dice == (match.frame.pawns["Ana"],)
    match.reveal()
    assert match.frame.coming is None
    assert match.frame.card.title.startswith("Card")


def test_a_bot_takes_over_a_seat_and_hands_it_back():
    match = bl.start(BAZAAR, ["Ana", "Ben"], house_rules={"rent": 0})
    match.set_bot("Ana", "idle")
    assert match.question.player == "Ben"
    match.set_bot("Ana", None)
    answer(match, "rest", {}, 0)
    assert match.question.player == "Ana"
    assert [match.text_of(row) for row in match.record.log if row.reason == "seat"] == [
        "The bot “idle” plays for Ana from here.",
        "A person plays for Ana from here.",
    ]


def test_a_called_time_ends_the_game_with_the_round_and_wealth_decides():
    match = bl.start(BAZAAR, ["Ana", "Ben", "Cy"], house_rules={"rent": 0, "purse": [5, 2, 5]})
    match.call_time()
    match.call_time()
    answer(match, *["rest", {}, 0] * 2)
    assert (match.is_over, match.places) == (False, {})
    answer(match, "rest", {}, 0)
    assert (match.places, match.winners) == ({"Ana": 1, "Ben": 3, "Cy": 1}, {"Ana", "Cy"})
    with pytest.raises(bl.IllegalAnswer, match="game is over"):
        match.answer("rest")


def test_going_out_ends_the_turn_and_the_player_is_passed_over():
    match = bl.start(BAZAAR, ["Ana", "Ben"], house_rules={"rent": 4, "purse": [0, 20]})
    answer(match, "rest", None, "rest", {"coins": 4}, 0)
    assert why_out(match, "Ana") == "debt"
    assert (match.question.player, match.frame.round, match.frame.turn) == ("Ben", 2, 3)


def test_a_player_may_play_again_within_the_round():
    def twice(table, player):
        if table.turn == 1:
            table.play_again(player)

    log = bl.start(bazaar(take_turn=twice, round_cap=1), ["Ana", "Ben"]).log()
    assert log[log.kind == "turn"].player.tolist() == ["Ana", "Ana", "Ben"]


def test_those_who_tie_a_roll_off_roll_again():
    def highest_first(table):
        table.start_with(table.roll_off(table.players, "setup"))

    match = bl.start(bazaar(set_up=highest_first), ["Ana", "Ben", "Cy"], dice=[6, 2, 6, 1, 3])
    assert match.frame.order == ("Cy", "Ana", "Ben")


def test_a_private_answer_stays_out_of_the_log():
    game = bazaar(take_turn=lambda table, player: table.ask(player, "walk", ["left", "right"], private=True))
    match = answer(bl.start(game, ["Ana", "Ben"]), "right")
    assert "right" not in match.log().to_csv().lower()


def test_a_player_named_nobody_can_still_be_chosen():
    def gift(table, player):
        if friend := table.ask_player(player, "luck", table.others(player), optional=True):
            table.pay(BANK, friend, "figs", 1, "luck")

    match = bl.start(bazaar(take_turn=gift), ["Ana", "nobody"])
    answer(match, "nobody", "nobody_")
    assert payments(match, "luck") == [("Bank", "nobody", "figs", 1)]


def test_the_ledger_history_and_log_are_tidy_tables():
    match = bl.start(BAZAAR, bots=["idle"] * 2, seed=1, dice=[4], house_rules={"rent": 1})
    ledger, history, log = match.ledger(), match.history(), match.log()
    assert list(ledger) == ["turn", "round", "payer", "payee", "asset", "amount", "reason"]
    assert list(history) == ["turn", "round", "player", "asset", "amount"]
    assert list(log) == ["turn", "round", "player", "kind", "reason", "value", "text"]
    assert history.iloc[2].tolist() == [0, 0, "idle 1", "wealth", 3]
    assert history.turn.unique().tolist() == list(range(13))
    assert log[log.kind == "roll"].value.iloc[0] == log[log.kind == "move"].value.iloc[0] == 4


def test_dollar_sums_are_not_shown_as_mathematics_even_in_a_part_of_the_log():
    log = bl.start("yes_we_can", bots=["planner"] * 2, seed=1, house_rules={"rounds": 1}).log()
    for part in (
        log,
        log.head(30),
        log[log.kind == "pay"][["text"]],
        log.query("turn > 0").sort_values("turn"),
    ):
        assert part._repr_html_().startswith('<div class="tex2jax_ignore mathjax_ignore">')
    assert "with $100,000" in log.to_csv()


def test_the_tables_have_their_columns_before_anything_is_in_them():
    ledger = bl.start("pig", ["Ana", "Ben"], dice=[2]).ledger()
    assert (len(ledger), ledger.amount.sum()) == (0, 0)


@pytest.mark.parametrize(
    "meddle",
    [
        lambda view: view.me.holdings.update(coins=99),
        lambda view: setattr(view.me, "holdings", {}),
        lambda view: setattr(view.me, "cell", 3),
        lambda view: setattr(view, "round", 3),
        lambda view: view.players[1].hand.append("ace"),
        lambda view: view.state.stalls["north"].append(2),
        lambda view: view.board.steps.clear(),
        lambda view: view.edition.rules.clear(),
        lambda view: view.me._plan,
        lambda view: view.decks,
        lambda view: view.seed,
    ],
)
def test_a_bot_can_change_nothing_and_see_no_secret(meddle):
    with pytest.raises((AttributeError, TypeError)):
        bl.start(BAZAAR, bots=[lambda view, question: meddle(view), "idle"])


def test_a_bots_luck_differs_from_draw_to_draw_and_repeats_with_the_seed():
    def draws(seed):
        seen = []

        def curious(view, question):
            seen.extend([view.random(), view.random()])
            return question.default

        bl.start(BAZAAR, bots=[curious, curious], seed=seed)
        return seen

    assert len(set(draws(1))) == len(draws(1)) > 10
    assert draws(1) == draws(1) != draws(2)


def test_a_rule_cannot_swallow_a_pause():
    def careless(table, player):
        try:
            take_turn(table, player)
        except Exception:
            table.say(player, "walk", "swallowed")

    assert bl.start(bazaar(take_turn=careless), ["Ana", "Ben"]).question.player == "Ana"


@pytest.mark.parametrize("play", [bl.start, bl.simulate])
def test_a_bot_cannot_write_itself_an_option(play):
    def forger(view, question):
        question.options += ("fly",)
        return "fly"

    with pytest.raises(bl.IllegalAnswer, match="Unknown answer 'fly'"):
        play("pig", bots=[forger, forger])


def test_a_board_cannot_be_written_on_but_a_copy_of_it_can():
    board = bl.start("pig", ["Ana", "Ben"]).board
    for attributes in (board.nodes[0], board.edges[0, 10]):
        with pytest.raises(TypeError, match="read-only"):
            attributes["kind"] = "mine"
    own = board.copy()
    own.nodes[0]["kind"] = own.edges[0, 10]["kind"] = "mine"
    assert (board.nodes[0]["kind"], board.edges[0, 10]["kind"]) == ("cell", "step")


def test_a_bot_that_keeps_its_questions_finds_them_as_they_were_asked():
    kept = []

    def hoarder(view, question):
        kept.append((question, question.about["at_risk"]))
        return "roll" if question.about["at_risk"] < 10 else "hold"

    bl.simulate("pig", [hoarder, hoarder], games=1)
    assert len({at_risk for _, at_risk in kept}) > 1
    assert all(question.about["at_risk"] == at_risk for question, at_risk in kept)


def test_a_games_own_bot_reads_the_words_of_the_question_in_hand():
    read = []

    def reader(view, question):
        read.append((question.prompt, question.about["at_risk"]))
        return "roll" if question.about["at_risk"] < 10 else "hold"

    bl.simulate(replace(pig.GAME, bots={"hold_at_20": reader}), ["hold_at_20"] * 2, games=1)
    assert len(set(read)) > 1
    assert all(prompt.startswith(f"You have {at_risk} points") for prompt, at_risk in read)


def test_any_kind_of_question_can_be_private():
    def sealed_bid(table, player):
        table.ask_amount(player, "walk", 0, 9, private=True)

    match = bl.start(bazaar(take_turn=sealed_bid), ["Ana", "Ben"])
    assert match.question.private
    match.answer(7)
    assert "answer" not in set(match.log().kind)


def test_whoever_is_put_out_is_no_longer_in_and_loses_an_extra_turn():
    def ousting(table, player):
        last = table.players[-1]
        if not last.out:
            table.play_again(last)
            table.eliminate(last, "walk")
        table.ask(player, "walk", [other.name for other in table.still_in])

    match = bl.start(bazaar(take_turn=ousting), ["Ana", "Ben", "Cy"])
    asked = []
    for _ in range(4):
        assert match.question.options == ("Ana", "Ben")
        asked.append(match.question.player)
        match.answer("Ana")
    assert asked == ["Ana", "Ben", "Ana", "Ben"]


def test_a_player_can_be_brought_back_and_the_order_can_change():
    def take_turn(table, player):
        if table.turn == 2:
            table.eliminate(player, "walk")
        table.pay(BANK, player, "figs", 10**table.round, "walk")

    def end_round(table):
        table.order.reverse()
        if table.round == 2:
            table.players[1].out = None

    game = bazaar(set_up=None, scene=None, take_turn=take_turn, end_round=end_round, round_cap=3)
    runs = bl.simulate(game, ["idle"] * 2, games=1)
    assert list(runs.results["figs"]) == [1110, 1000]
    assert list(runs.match(0).ledger()["payee"]) == ["idle 1"] * 3 + ["idle 2"]


def test_a_game_in_which_the_set_up_puts_everybody_out_is_over():
    def set_up(table):
        for player in table.players:
            table.eliminate(player, "walk")

    assert bl.start(bazaar(set_up=set_up), ["Ana", "Ben"]).is_over


def test_a_bot_cannot_make_a_private_answer_public():
    def tidy(view, question):
        question.about.clear()
        return 3

    game = bazaar(take_turn=lambda table, player: table.ask_amount(player, "walk", 0, 9, private=True))
    assert "answer" not in set(bl.start(game, bots=[tidy, tidy]).log().kind)


def test_printing_a_bots_player_and_question_shows_their_fields_but_no_hidden_one():
    printed = []

    def curious(view, question):
        printed.append(f"{view.me} {question} {view}")
        return question.default

    bl.start("bootstraps", bots=[curious], seed=1)
    for field in ("Player(name='curious 1'", "holdings={'money': 10,", "job=", "topic='setup.apartment'"):
        assert field in printed[0]
    assert "options=('basement', 'walk_up', 'parkside'), default='walk_up', about={}" in printed[0]
    bl.start(BAZAAR, bots=[curious] * 2, seed=1)
    assert "_plan" not in printed[-1]
