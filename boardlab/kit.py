"""All that the author of a game imports. docs/writing-a-game.md shows each name at work."""

from boardlab.engine.board import Board
from boardlab.engine.edition import Edition
from boardlab.engine.game import Game
from boardlab.engine.house_rules import house_rule
from boardlab.engine.player import BANK, Player
from boardlab.engine.questions import Clock, Question, Wording, random_bot
from boardlab.engine.scene import Card, Mark, Scene
from boardlab.engine.table import Table
from boardlab.engine.view import View

__all__ = [
    "BANK",
    "Board",
    "Card",
    "Clock",
    "Edition",
    "Game",
    "Mark",
    "Player",
    "Question",
    "Scene",
    "Table",
    "View",
    "Wording",
    "house_rule",
    "random_bot",
]
