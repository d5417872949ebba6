"""A board as SVG."""

from collections.abc import Iterable, Mapping
from typing import Any

from boardlab.drawing.markup import NO_MATHS, plain
from boardlab.drawing.pieces import pawn
from boardlab.engine.board import Graph
from boardlab.engine.scene import Frame


def board_svg(
    board: Graph,
    frame: Frame | None = None,
    *,
    pickable: Iterable[Any] = (),
    heat: Mapping[Any, float] | None = None,
) -> str:
    cells, pickable = [], set(pickable)
    for index, (cell, label) in enumerate(board.nodes(data="label")):
        row, column = divmod(index, 8)
        here = (
            [seat for seat, name in enumerate(frame.holdings) if frame.pawns.get(name) == cell]
            if frame
            else []
        )
        pawns = "".join(f'<g transform="translate({14 + 7 * seat} 16)">{pawn(seat)}</g>' for seat in here)
        words = f"{heat.get(cell, 0):.1%}" if heat else label
        cells.append(
            f'<g class="bl-cell{" bl-pickable" * (cell in pickable)}" data-cell="{plain(cell)}" '
            f'transform="translate({80 * column} {64 * row})"><path class="bl-tile" d="M2 2h76v60h-76z"/>'
            f'<text x="40" y="48" font-size="10">{plain(words)}</text>{pawns}</g>'
        )
    return f'<svg class="bl-board {NO_MATHS}" viewBox="0 0 640 520" role="img" aria-label="Board">{"".join(cells)}</svg>'
