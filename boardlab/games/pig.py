"""Pig, a folk dice game, and the one to copy when you write your own."""

import networkx as nx

from boardlab.kit import BANK, Board, Edition, Game, Player, Question, Table, View, Wording
from boardlab.language import tr

POINTS = "points"
GOAL = 100
TRACK = nx.path_graph(range(0, GOAL + 1, 10), nx.DiGraph)


def set_up(table: Table) -> None:
    for player in table.players:
        player.cell = 0


def take_turn(table: Table, player: Player) -> None:
    """Roll until you hold, or until a 1 loses the turn's points."""
    at_risk = 0
    while (roll := table.roll(player, "roll")) != 1:
        at_risk += roll
        if table.ask(player, "roll", ("hold", "roll"), at_risk=at_risk) == "hold":
            table.pay(BANK, player, POINTS, at_risk, "hold")
            points = player.holdings[POINTS]
            if points >= GOAL:
                player.cell = GOAL
                table.finish("win")
            player.cell = points // 10 * 10
            return
    if at_risk:
        table.say(player, "roll", "bust", at_risk=at_risk)
    else:
        table.say(player, "roll", "false_start")


def hold_at_20(view: View, question: Question) -> str:
    at_risk = question.about["at_risk"]
    return "hold" if at_risk >= 20 or view.me.holdings[POINTS] + at_risk >= GOAL else "roll"


def word(view: View, question: Question) -> Wording:
    at_risk = question.about["at_risk"]
    return Wording(
        tr("You have {points} points at risk. Hold, or roll again?", points=at_risk),
        notes={
            "hold": tr("Bank {points} points.", points=at_risk),
            "roll": tr("Add 2 to 6; one time in six, lose all {points}.", points=at_risk),
        },
    )


class Scoreboard(Edition):
    """A game needs this only to refuse an edited board that its rules would not follow."""

    def check(self, board: Board) -> None:
        for cell in [*TRACK, *board]:
            is_in_both = cell in board and cell in TRACK
            if not is_in_both or list(board[cell]) != list(TRACK[cell]) or board.jumps[cell]:
                self.refuse(f"the cell {cell}", "Pig's board only shows the score, so its way cannot change.")


GAME = Game(
    id="pig",
    title="Pig",
    goal=f"Be the first to bank {GOAL} points.",
    assets=[POINTS],
    player_counts=range(2, 101),
    board=TRACK,
    edition_type=Scoreboard,
    set_up=set_up,
    take_turn=take_turn,
    bots={"hold_at_20": hold_at_20},
    default_bot="hold_at_20",
    word=word,
    rules={
        "roll": "Each roll adds to the turn's points, but a 1 loses them and ends the turn.",
        "hold": "Bank the turn's points, and end the turn.",
        "win": f"The first to bank {GOAL} points wins. After 200 rounds, the most points win.",
    },
    story={
        "roll": {
            "answer_roll": "{player} goes again.",
            "answer_hold": "{player} plays it safe.",
            "bust": "Pig out! {player} loses the turn's {at_risk:points}.",
            "false_start": "That was quick: {player} scores nothing.",
        },
        "hold": {"gets": "{player} banks {sum}."},
    },
)
