"""Where a board's cells lie and what they look like: the `[look]` of an edition."""

from dataclasses import dataclass
from math import cos, sin, tau

from boardlab.engine.board import Board


@dataclass(frozen=True)
class Look:
    size: tuple[int, int] = (760, 560)


def lay_out(board: Board, look: Look) -> None:
    """Give each cell that has none a `pos`, before the board is frozen."""
    width, height = look.size
    for index, (_, attributes) in enumerate(board.nodes(data=True)):
        angle = tau * index / len(board)
        attributes.setdefault("pos", (width * (0.5 + 0.42 * sin(angle)), height * (0.5 - 0.42 * cos(angle))))
