"""The review of a game: each player's chance to win, over a strip each that parts choice from luck."""

from typing import Any

from boardlab.charts import style
from boardlab.charts.callouts import Callout, placed
from boardlab.charts.series import require_columns
from boardlab.charts.style import Figure, Spec
from boardlab.charts.words import literal, number, percent, series_of, wrapped
from boardlab.errors import BadSetup, unknown

CAUSES = ("luck", "choice")
MOST_FINDINGS = 4
MOST_STRIPS = 8
LONGEST_STORY = 200
# Heights in pixels: of the chances, of a strip alone or among others, and of the gap that holds its name.
CHANCES, LONE_STRIP, STRIP, GAP = 240, 130, 62, 32
NOISE = "#d5d9de"
LEFT = 72


def review(table: Any, player: str | None = None, *, title: str = "Luck or choices?") -> Figure:
    """The table from `bl.review`, for everybody or one `player`. Only clear swings stand out."""
    clear = [f"{cause}_clear" for cause in CAUSES]
    require_columns(table, "bl.review", "turn", "player", "chance", "low", "high", *CAUSES, *clear, "text")
    seats = {name: seat for seat, name in enumerate(table["player"].unique())}
    if player is not None:
        if player not in list(seats):
            raise BadSetup(unknown("player", player, seats))
        seats = {player: seats[player]}
    own = {name: table[table["player"] == name] for name in seats}
    shown = table[table["player"].isin(list(seats))]
    findings = _findings(shown)
    told = [f"({place}) {_headline(row)} {_opening(row.text)}" for place, row in enumerate(findings, start=1)]
    told = told or ["No swing is large enough to be told from noise."]
    listed = "<br>".join(wrapped(sentence, 88).replace("<br>", "<br>\N{EM SPACE} ") for sentence in told)

    strips = list(seats)[:MOST_STRIPS]
    strip = LONE_STRIP if len(strips) == 1 else STRIP
    height = CHANCES + len(strips) * (GAP + strip)
    first, last = int(shown["turn"].min()), int(shown["turn"].max())
    step = max(1, (last - first) / max(1, shown["turn"].nunique() - 1))
    span = [first - 0.6 * step, last + 0.6 * step]
    reach = 1.1 * max(0.05, *(shown[cause].abs().max() for cause in CAUSES))
    top = min(1, max(0.1, 1.2 * shown["high"].max()))
    traces = [trace for name, seat in seats.items() for trace in _chance(seat, name, own[name])]
    axes = {"yaxis": style.axis("Chance to win", shares=True, range=[-0.03 * top, 1.03 * top], nticks=6)}
    axes["yaxis"]["domain"] = [1 - CHANCES / height, 1]
    above = {
        "xref": "paper",
        "yref": "paper",
        "x": 0,
        "xanchor": "left",
        "yanchor": "bottom",
        "align": "left",
    }
    above["showarrow"] = False
    notes = [above | {"y": 1, "xshift": 14 - LEFT, "yshift": 14, "text": listed}]
    for row, name in enumerate(strips):
        bottom = (len(strips) - 1 - row) * (GAP + strip) / height
        axes[f"yaxis{row + 2}"] = _strip_axis([bottom, bottom + strip / height], reach)
        traces += [bar | {"yaxis": f"y{row + 2}"} for bar in _swings(seats[name], own[name], step)]
        heading = f"<b>{literal(name)}</b>" + ": what moved the chance, in points" * (len(name) <= 20)
        notes.append(above | {"y": bottom + strip / height, "text": heading, "font": {"size": 13}})
    callouts = [
        Callout(
            (row.turn - span[0]) / (span[1] - span[0]),
            row.chance / top,
            str(place),
            style.player_style(seats[row.player]).colour,
            {"x": row.turn, "y": row.chance, "font": {"size": 13, "weight": 700}},
        )
        for place, row in enumerate(findings, start=1)
    ]
    courses = (
        f"from {percent(rows['chance'].iloc[0])} to {percent(rows['chance'].iloc[-1])} for {name}"
        for name, rows in own.items()
    )
    method = table.attrs.get("note", "Bots played the futures.")
    return style.chart(
        traces + _key(),
        title=title,
        note=f"{method} Bands are 95% intervals.",
        text=" ".join([f"The chance to win went {series_of(courses)}.", *told, method]),
        height=height + 60 + style.legend_height([*seats, "Luck", "Choice", "Could be noise"]),
        headroom=18 + 19 * (listed.count("<br>") + 1),
        margin_l=LEFT,
        barmode="overlay",
        legend_traceorder="normal",
        annotations=notes + placed(callouts, (600, CHANCES)),
        shapes=_rounds_shaded(shown) if table.attrs.get("step") == "turn" else [],
        xaxis=_turn_axis(shown) | {"range": span, "anchor": f"y{len(strips) + 1}"},
        **axes,
    )


def _findings(rows: Any) -> list[Any]:
    """The largest clear swings, in the order of play. One turn is told once, from its largest side."""
    size = sum(rows[cause].abs() * rows[f"{cause}_clear"] for cause in CAUSES)
    clear = rows.assign(size=size)[size > 0].sort_values("size", ascending=False, kind="stable")
    return list(clear.drop_duplicates("turn").head(MOST_FINDINGS).sort_values("turn").itertuples())


def _opening(text: str) -> str:
    """The first sentences of a long story, whole. The rest is there on hover."""
    end = text.rfind(". ", 0, LONGEST_STORY)
    return text if len(text) <= LONGEST_STORY or end < 0 else text[: end + 1]


def _headline(row: Any) -> str:
    swings = (
        f"{cause} {round(100 * getattr(row, cause)):+}".replace("-", "−")
        for cause in CAUSES
        if getattr(row, f"{cause}_clear")
    )
    return f"{row.player}, {series_of(swings)} points:"


def _chance(seat: int, name: str, rows: Any) -> list[Spec]:
    turns, chances, lows, highs = (rows[part].round(4).tolist() for part in ("turn", "chance", "low", "high"))
    return [
        style.band(style.player_style(seat).colour, turns, lows, highs),
        style.line(seat, name, turns, chances, hovertemplate="After turn %{x}: %{y}"),
    ]


def _swings(seat: int, rows: Any, step: float) -> list[Spec]:
    bars = []
    for cause in CAUSES:
        for clear in (False, True):
            chosen = rows[(rows[f"{cause}_clear"] == clear) & (rows[cause] != 0)]
            texts = [
                text if clear else f"{cause.capitalize()}, {number(round(100 * swing, 1))}: could be noise"
                for swing, text in zip(chosen[cause], chosen["text"], strict=True)
            ]
            bars.append(
                {"type": "bar", "name": f"{cause}, {'clear' if clear else 'noise'}", "showlegend": False}
                | {"x": chosen["turn"].tolist(), "y": (100 * chosen[cause]).round(2).tolist()}
                | {"width": 0.46 * step, "offset": -0.46 * step if cause == "luck" else 0}
                | {"marker": _paint(cause if clear else "noise", style.player_style(seat).colour)}
                | style.hover(texts)
            )
    return [bar for bar in bars if bar["x"]] or bars[:1]  # A strip with no trace would vanish.


def _paint(kind: str, colour: str) -> Spec:
    if kind != "luck":
        return {"color": style.INK if kind == "choice" else NOISE}
    hatching = {"shape": "/", "fgcolor": colour, "bgcolor": style.PAPER, "size": 5, "solidity": 0.55}
    return {"color": colour, "line": {"color": colour, "width": 1}, "pattern": hatching}


def _key() -> list[Spec]:
    names = {"luck": "Luck (striped)", "choice": "Choice", "noise": "Could be noise"}
    return [
        {"type": "bar", "name": name, "x": [None], "y": [None], "marker": _paint(kind, style.MUTED)}
        for kind, name in names.items()
    ]


def _strip_axis(domain: list[float], reach: float) -> Spec:
    tick = next(points for points in (50, 25, 10, 5) if points <= 91 * reach)
    return style.axis(
        domain=domain,
        range=[-100 * reach, 100 * reach],
        tickvals=[-tick, 0, tick],
        ticktext=[f"−{tick}", "0", f"+{tick}"],
        tickfont={"size": 12, "color": style.MUTED},
    )


def _turns_by_round(rows: Any) -> dict[int, tuple[int, int]]:
    played = rows[rows["round"] > 0].groupby("round")["turn"] if "round" in rows else ()
    return {int(round_): (int(turns.min()), int(turns.max())) for round_, turns in played}


def _turn_axis(rows: Any) -> Spec:
    """People remember rounds, so the turns are labelled by the round that they fall in."""
    rounds = list(_turns_by_round(rows).items())
    if not rounds:
        return style.axis("Turn", showgrid=False, zeroline=False, dtick=1)
    rounds = rounds[:: 1 + len(rounds) // 16]
    ticks: Spec = {
        "tickvals": [sum(turns) / 2 for _, turns in rounds],
        "ticktext": [str(at) for at, _ in rounds],
    }
    return style.axis("Round", showgrid=False, zeroline=False, **ticks)


def _rounds_shaded(rows: Any) -> list[Spec]:
    shade = {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, "layer": "below", "line": {"width": 0}}
    return [
        shade | {"x0": first - 0.5, "x1": last + 0.5, "fillcolor": style.tint(style.MUTED, 0.055)}
        for round_, (first, last) in _turns_by_round(rows).items()
        if round_ % 2
    ]
