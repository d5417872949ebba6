"""How a board and a match show themselves as the output of a notebook's cell."""

from boardlab.drawing.boards import board_svg
from boardlab.drawing.markup import NO_MATHS, STYLE, plain
from boardlab.drawing.pieces import pawn_svg
from boardlab.engine.board import Graph
from boardlab.engine.match import Match
from boardlab.engine.scene import Frame
from boardlab.language import tr


def board_html(board: Graph) -> str:
    """A board with the styles that it needs."""
    return _output(f'<div class="bl-output-board">{board_svg(board)}</div>')


def match_html(match: Match) -> str:
    """The board as it stands, beside the seed, whose turn it is or who won, and what each player holds."""
    frame = match.frame
    places = {} if match.unrevealed else match.places
    names = sorted(frame.holdings, key=lambda name: places.get(name, 0))
    players = "".join(_player(match, frame, name, places.get(name)) for name in names)
    status = f"<p>{plain(frame.scene.status)}</p>" if frame.scene.status else ""
    seed = tr("seed {seed:d}", seed=match.seed)
    return _output(
        f'<div class="bl-output-board">{board_svg(match.board, frame)}</div><div class="bl-output-facts">'
        f'<div class="bl-output-title">{plain(match.game.title)} <small>{plain(seed)}</small></div>'
        f"<p><b>{plain(_state(match, frame))}</b></p>{status}<ul>{players}</ul></div>"
    )


def _output(content: str) -> str:
    return f'<style>{STYLE}</style><div class="bl-output {NO_MATHS}">{content}</div>'


def _state(match: Match, frame: Frame) -> str:
    if match.is_over and not match.unrevealed:
        winners = ", ".join(name for name in match.players if name in match.winners)
        if not winners:
            return tr("Won by nobody, in round {round}.", round=frame.round)
        return tr("Won by {players}, in round {round}.", players=winners, round=frame.round)
    state = tr("Setting up.")
    if frame.player:
        state = tr("Round {round}: the turn of {player}.", round=frame.round, player=frame.player)
    if match.question and not match.unrevealed and match.question.player != frame.player:
        state += " " + tr("{player} must answer.", player=match.question.player)
    return state


def _player(match: Match, frame: Frame, name: str, place: int | None) -> str:
    holdings = [match.box.amount(asset, amount) for asset, amount in frame.holdings[name].items()]
    remarks = list(frame.scene.tags.get(name, ()))
    if name in frame.out:
        remarks.append(tr("Out: {rule}", rule=match.box.rule(frame.out[name]).title))
    if name in frame.scene.verdicts:
        remarks = [frame.scene.verdicts[name]]
    lines = "".join(f"<div>{_listed(line)}</div>" for line in (holdings, remarks) if line)
    placed = " <small>" + plain(tr("place {place}", place=place)) + "</small>" if place else ""
    return f"<li>{pawn_svg(match.players.index(name))}<div><b>{plain(name)}</b>{placed}{lines}</div></li>"


def _listed(facts: list[str]) -> str:
    return " ".join(f"<span>{plain(fact)}</span>" for fact in facts)
