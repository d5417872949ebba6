"""Who paid whom, as arrows between players who sit in a ring."""

import cmath
from typing import Any

import networkx as nx

from boardlab.analysis.checks import match_of
from boardlab.analysis.network import payment_network
from boardlab.analysis.simulation import Simulation
from boardlab.charts import style
from boardlab.charts.experiments import how_run
from boardlab.charts.series import finite
from boardlab.charts.style import Spec
from boardlab.charts.tables import with_unit
from boardlab.charts.words import (
    amount_of,
    asset_label,
    number,
    rough,
    series_of,
    shown_keys,
    wrapped,
)
from boardlab.errors import BadSetup, quoted
from boardlab.language import tr

MOST_ARROWS = 72
MOST_LABELS = 8
GAP = 0.15  # Between a node's center and an arrow's end; the ring's radius is 1.


@style.as_figure
def network(x: Any, asset: str | None = None, *, bank: bool | None = None, title: str = "") -> Spec:
    """The payments of a match or a simulation, or a graph from `payment_network`.

    The bank's sums dwarf the players' own, so by default it is drawn only if players never pay each other.
    A graph of your own may name its unit: `nx.DiGraph(asset="apples", one="apple")`.
    """
    if isinstance(x, nx.DiGraph):
        graph, box, note = x, None, ""
    else:
        wanted = "a match, a simulation or a payment network"
        source = x if isinstance(x, Simulation) else match_of(x, wanted=wanted)
        graph, box = payment_network(source, asset, bank=bool(bank)), source.box
        if bank is None and not graph.number_of_edges():
            graph = payment_network(source, asset, bank=True)
        note = how_run(x, min(x.games, 1000)) if isinstance(x, Simulation) else ""
    if not graph:
        raise BadSetup("The network has nobody in it, so there is nothing to draw.")
    key = str(graph.graph.get("asset", ""))
    unit = asset_label(box, key) if box else tr(key)
    graph = _with_names_shown(graph)

    def worded(amount: float) -> str:
        if box:
            return amount_of(box, key, amount)
        return f"{number(amount)} {graph.graph.get('one', unit) if amount == 1 else unit}".strip()

    paid = [
        (payer, payee, finite(f"The weight from {quoted(payer)} to {quoted(payee)}", weight))
        for payer, payee, weight in graph.edges(data="weight", default=1)
    ]
    paid = sorted((edge for edge in paid if edge[2] > 0 and edge[0] != edge[1]), key=lambda edge: -edge[2])
    places, looks = _seating(graph)
    told = [
        tr("{payer} paid {amount} to {payee}", payer=payer, payee=payee, amount=worded(amount))
        for payer, payee, amount in paid
    ]
    arrows: list[Spec] = []
    labels: list[Spec] = []
    for rank, (payer, payee, amount) in enumerate(paid[:MOST_ARROWS]):
        path = _curve(places[payer], places[payee])
        arrows.append(_arrow(path, 1 + 7 * amount / paid[0][2], looks[payer]["color"], told[rank]))
        if rank < MOST_LABELS:
            labels.append(_amount(path, amount, looks[payer]["color"], labels))
    is_mean = bool(graph.graph.get("per_game"))
    mean = tr("Amounts are averages for one game.") * is_mean
    guide = story = point = tr("Nobody paid anybody.")
    if paid:
        story = tr("The largest sums: {sums}.", sums=series_of(told[:5]))
        guide = tr("An arrow goes from the payer, and is thicker for more. The largest sums are written.")
        payer, payee, most = paid[0]
        total = worded(rough(most) if is_mean else most)
        point = _largest(payer, payee, total, is_mean, sum(amount == most for *_, amount in paid) > 1)
    heading = with_unit(tr("Amount per game") if is_mean else tr("Amount"), unit)
    hidden = {"visible": False, "fixedrange": True}
    return style.spec(
        [*reversed(arrows), *(_node(name, places[name], looks[name]) for name in graph)],
        title=title or (tr("Who paid whom, in {asset}", asset=unit) if key else tr("Who paid whom")),
        note=f"{note} {guide} {mean}".strip(),
        caption=point,
        text=" ".join([tr("Who paid whom") + ".", story, mean]).strip(),
        table=[[tr("Who paid"), tr("Who was paid"), heading], *paid],
        height=470,
        annotations=labels,
        xaxis=hidden | {"range": [-1.9, 1.9]},
        yaxis=hidden | {"range": [-1.35, 1.35], "scaleanchor": "x"},
    )


def _with_names_shown(graph: Any) -> Any:
    """The bank and a caller's own labels are translated, and players are not."""
    labels = [name for name, kind in graph.nodes(data="kind") if kind != "player"]
    names = dict(zip(labels, shown_keys(dict.fromkeys(labels)), strict=True))
    return nx.relabel_nodes(graph, {old: new for old, new in names.items() if new not in graph})


def _largest(payer: object, payee: object, total: str, is_mean: bool, is_tied: bool) -> str:
    words = {"payer": payer, "payee": payee, "amount": total}
    if is_mean:
        clause = tr("{payer} paid {payee} a total of {amount} in an average game", **words)
    else:
        clause = tr("{payer} paid {payee} a total of {amount}", **words)
    if is_tied:
        return tr("{clause}, tied for the most on this chart.", clause=clause)
    return tr("{clause}, the most on this chart.", clause=clause)


def _seating(graph: Any) -> tuple[dict[Any, complex], dict[Any, Spec]]:
    """Clockwise from the top, in seat order and the bank last, so that a picture never changes."""
    banks = [name for name, kind in graph.nodes(data="kind") if kind == "bank"]
    ring = [*(name for name in graph if name not in banks), *banks]
    places, looks = {}, {}
    for seat, name in enumerate(ring):
        places[name] = cmath.rect(1, cmath.pi / 2 - cmath.tau * seat / len(ring))
        looks[name] = {"color": style.player_style(seat).colour, "symbol": style.player_style(seat).symbol}
    return places, looks | {name: {"color": style.INK, "symbol": "hexagon"} for name in banks}


def _curve(start: complex, end: complex) -> list[complex]:
    """It bows to its right, so that the arrow back has a lane of its own."""
    pull = (start + end) / 2 - 0.14j * (end - start)
    steps = (step / 40 for step in range(41))
    path = [(1 - at) ** 2 * start + 2 * at * (1 - at) * pull + at**2 * end for at in steps]
    clear = [point for point in path if min(abs(point - start), abs(point - end)) > GAP]
    return clear if len(clear) > 1 else path


def _arrow(path: list[complex], width: float, colour: str, words: str) -> Spec:
    # The shaft stops short, or its blunt end would show beside the tip.
    heading = (path[-1] - path[-2]) / abs(path[-1] - path[-2])
    length = 0.06 + 0.009 * width
    shaft = [point for point in path if abs(point - path[-1]) > length] + [path[-1] - length * heading]
    points = [*shaft, path[-1]]
    head = {"symbol": "arrow", "angle": round(90 - cmath.phase(heading) * 360 / cmath.tau, 1)}
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "x": [round(point.real, 3) for point in points],
        "y": [round(point.imag, 3) for point in points],
        "line": {"color": style.tint(colour, 0.7), "width": round(width, 2)},
        "marker": head | {"color": colour, "opacity": 1, "size": [0] * len(shaft) + [round(13 + 2 * width)]},
        "hovertext": wrapped(words, 60),
        "hoverinfo": "text",
    }


def _amount(path: list[complex], amount: float, colour: str, written: list[Spec]) -> Spec:
    def room(point: complex) -> float:
        return min([0.28, *(abs(point - complex(label["x"], label["y"])) for label in written)])

    spot = max((path[len(path) * tenths // 10] for tenths in (5, 4, 6, 3, 7, 2)), key=room)
    frame = {"bgcolor": style.PAPER, "bordercolor": colour, "font": {"size": 12}, "showarrow": False}
    return frame | {"x": round(spot.real, 3), "y": round(spot.imag, 3), "text": number(amount)}


def _node(name: object, place: complex, look: Spec) -> Spec:
    upright = "top" if place.imag > 0.75 else "bottom" if place.imag < -0.75 else "middle"
    sideways = "right" if place.real > 0.3 else "left" if place.real < -0.3 else "center"
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": [round(place.real, 3)],
        "y": [round(place.imag, 3)],
        "marker": look | {"size": 26},
        "text": [wrapped(name, 20 if upright != "middle" else 14)],
        "textposition": f"{upright} {sideways}",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
