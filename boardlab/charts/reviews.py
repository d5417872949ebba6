"""Chances to win: after each answer to one question, and through a game, with choice parted from luck."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from boardlab.analysis.display import bot_label
from boardlab.analysis.intervals import Estimate
from boardlab.analysis.reviewing import Row, review_rows
from boardlab.charts import style
from boardlab.charts.callouts import Callout, Plot, placed
from boardlab.charts.general import bar_chart
from boardlab.charts.series import require_columns
from boardlab.charts.style import Spec
from boardlab.charts.tables import Rows, with_ends
from boardlab.charts.words import capital, literal, number, percent, series_of, shown, unbroken, wrapped
from boardlab.engine.match import Match
from boardlab.errors import BadSetup, unknown
from boardlab.language import in_language, plural, tr, translatable

CAUSES = ("luck", "choice")
MOST_FINDINGS = 4
MOST_STRIPS = 8
LONGEST_STORY = 200
# Heights in pixels: of the chances, of a strip alone or among others, and of the gap that holds its name.
CHANCES, LONE_STRIP, STRIP, GAP = 240, 130, 62, 32
# The least size of the chances' plot in a notebook or a report, and on a phone.
WIDE, NARROW = (580, CHANCES), (210, CHANCES - 40)
NOISE = "#d5d9de"
LEFT = 72
# By the cause, and whether the chance rose.
SWINGS = {
    ("luck", True): translatable("luck raised {player}'s chance to win by {size}"),
    ("luck", False): translatable("luck cut {player}'s chance to win by {size}"),
    ("choice", True): translatable("a choice raised {player}'s chance to win by {size}"),
    ("choice", False): translatable("a choice cut {player}'s chance to win by {size}"),
}
NO_SWING = translatable("No single roll or choice clearly changed the chance to win.")


@style.as_figure
def odds(table: Any, *, title: str = "") -> Spec:
    """The table from `bl.odds` as bars. Answers that are clearly worse than the best are gray."""
    require_columns(table, "bl.odds", "answer", "chance", "low", "high", "label", "worse")
    about = table.attrs
    labels = list(table["label"] if table["label"].is_unique else table["answer"])
    chances = map(Estimate, table["chance"], table["low"], table["high"])
    in_the_running = [f"“{label}”" for label, worse in zip(labels, table["worse"], strict=True) if not worse]
    point = _best_answer(labels, list(table["chance"]), in_the_running)
    if len(labels) == 1 or not in_the_running:
        verdict = ""
    elif len(in_the_running) == 1:
        verdict = tr("{answer} is clearly best.", answer=in_the_running[0])
    else:
        verdict = tr("Too close to call: {labels}.", labels=series_of(in_the_running, 4))
    if {"games", "bot"} <= set(about):
        verdict += " " + plural(
            "The bot “{bot}” played {count} future for each answer.",
            "The bot “{bot}” played {count} futures for each answer.",
            about["games"],
            bot=bot_label(about["bot"]),
        )
    asked = tr("What gives {player} the best chance?", player=about.get("player", tr("the player")))
    return bar_chart(
        {"": dict(zip(labels, chances, strict=True))},
        percent,
        style.axis(tr("Chance to win"), shares=True),
        title=shown(title) or asked,
        verdict=verdict.strip(),
        caption=point,
        label_heading=tr("Answer"),
        note=" ".join(
            [tr(style.WHISKERS), *[tr("Gray answers are clearly worse.")] * bool(table["worse"].any())]
        ),
        colours=[style.FAINT if worse else style.BLUE for worse in table["worse"]],
    )


def _best_answer(labels: list[str], chances: list[float], in_the_running: list[str]) -> str:
    best = max(chances)
    words = {"answer": labels[chances.index(best)], "chance": percent(best)}
    if len(labels) == 1:
        return tr("With “{answer}”, the chance to win is {chance}.", **words)
    if len(in_the_running) > 1:
        return tr(
            "It is too close to call between {answers}, and the best chance to win is {chance}.",
            answers=series_of(in_the_running, 3),
            **words,
        )
    return tr("Of these answers, “{answer}” gives the best chance to win: {chance}.", **words)


@style.as_figure
def review(table: Any, player: str | None = None, *, title: str = translatable("Luck or choices?")) -> Spec:
    """The table from `bl.review`, for everybody or one `player`. Only clear swings stand out."""
    clear = [f"{cause}_clear" for cause in CAUSES]
    require_columns(table, "bl.review", "turn", "player", "chance", "low", "high", *CAUSES, *clear, "text")
    return _drawn(list(table.itertuples()), table.attrs, player, title)


def review_figures(
    match: Match, players: Iterable[str], progress: Callable[[int, int], object] | None = None
) -> dict[str, Spec]:
    """Reviews a match, and gives each player's chart as JSON, for a page that has its own heading.

    The page may be a phone's, so it is also left to write the findings, which are the `notes` in `meta`.
    """
    rows, about = review_rows(match, games=None, seed=0, bot=None, jobs=1, progress=progress or False)
    with in_language(match.language):
        return {player: _drawn(rows, about, player, None) for player in players}


def _drawn(rows: list[Row], about: Mapping[str, Any], player: str | None, title: str | None) -> Spec:
    seats = {name: seat for seat, name in enumerate(dict.fromkeys(row.player for row in rows))}
    if player is not None:
        if player not in list(seats):
            raise BadSetup(unknown("player", player, seats))
        seats = {player: seats[player]}
    own = {name: [row for row in rows if row.player == name] for name in seats}
    rows = [row for row in rows if row.player in seats]
    findings = _findings(rows)
    told = [
        f"({place}) {capital(_swing(row))}: {_opening(row.text)}"
        for place, row in enumerate(findings, start=1)
    ]
    told = told or [tr(NO_SWING)]
    listed = "<br>".join(wrapped(sentence, 88).replace("<br>", "<br>\N{EM SPACE} ") for sentence in told)

    strips = list(seats)[:MOST_STRIPS]
    # A slide squeezes a lone player's chart to half its height, and the name must still fit its gap.
    strip, gap = (LONE_STRIP, 2 * GAP) if len(strips) == 1 else (STRIP, GAP)
    height = CHANCES + len(strips) * (gap + strip)
    turns = sorted({row.turn for row in rows})
    step = max(1, (turns[-1] - turns[0]) / max(1, len(turns) - 1))
    span = [turns[0] - 0.6 * step, turns[-1] + 0.6 * step]
    reach = 1.1 * max(0.05, *(abs(swing) for row in rows for swing in (row.luck, row.choice)))
    top = min(1, max(0.1, *(1.2 * row.high for row in rows)))
    traces = [trace for name, seat in seats.items() for trace in _chance(seat, name, own[name])]
    by_turn = [{row.turn: row.chance for row in its} for its in own.values()]
    chances = [[its.get(turn, 0) for turn in turns] for its in by_turn]
    # Above the highest line there is always room for a finding's number.
    plot = Plot(chances, span, [-0.03 * top, 1.18 * top], NARROW if title is None else WIDE, turns)
    axes = {"yaxis": style.axis(tr("Chance to win"), shares=True, range=plot.y_range, nticks=7)}
    axes["yaxis"]["domain"] = [1 - CHANCES / height, 1]
    above = style.NOTE | {"x": 0, "yanchor": "bottom"}
    notes = [] if title is None else [above | {"y": 1, "xshift": 14 - LEFT, "yshift": 6, "text": listed}]
    for row, name in enumerate(strips):
        bottom = (len(strips) - 1 - row) * (gap + strip) / height
        axes[f"yaxis{row + 2}"] = _strip_axis([bottom, bottom + strip / height], reach)
        traces += [bar | {"yaxis": f"y{row + 2}"} for bar in _swings(seats[name], own[name], step)]
        heading = f"<b>{literal(name)}</b>"
        if title is None and len(strips) == 1:
            heading = tr("What moved the chance, in points")
        elif len(name) <= 20:
            heading = tr("{player}: what moved the chance, in points", player=heading)
        notes.append(above | {"y": bottom + strip / height, "text": heading, "font": {"size": 13}})
    callouts = []
    for place, found in enumerate(findings, start=1):
        where = plot.shares(found.turn, found.chance)
        anchor = {"x": found.turn, "y": found.chance, "font": {"size": 13, "weight": 700}}
        callouts.append(Callout(*where, str(place), style.player_style(seats[found.player]).colour, anchor))
    courses = (
        tr(
            "from {start} to {end} for {player}",
            start=percent(its[0].chance),
            end=percent(its[-1].chance),
            player=name,
        )
        for name, its in own.items()
    )
    method, rounds = about.get("note", tr("Bots played the futures.")), _turns_by_round(rows)
    drawn = style.spec(
        traces + _key(),
        title=title,
        note=f"{method} {tr(style.SHADING)}",
        caption=_turning_point(findings),
        text=" ".join([tr("The chance to win went {courses}.", courses=series_of(courses)), *told, method]),
        table=_table(rows),
        height=height + 60,
        legend=[*seats, *(entry["name"] for entry in _key())],
        headroom=0 if title is None else 10 + 19 * (listed.count("<br>") + 1),
        margin_l=LEFT,
        barmode="overlay",
        legend_traceorder="normal",
        annotations=notes + placed(callouts, plot.size, plot=plot),
        shapes=_rounds_shaded(rounds) if about.get("step") == "turn" else [],
        xaxis=_turn_axis(rounds) | {"range": span, "anchor": f"y{len(strips) + 1}"},
        **axes,
    )
    if title is None and findings:
        drawn["layout"]["meta"]["notes"] = list(map(unbroken, told))
    return drawn


def _table(rows: list[Row]) -> Rows:
    yield [
        tr("Player"),
        tr("Turn"),
        tr("Round"),
        *with_ends(tr("Chance to win") + " (%)"),
        tr("Change from luck (percentage points)"),
        tr("Change from choice (percentage points)"),
        tr("Clear change from luck"),
        tr("Clear change from choice"),
        tr("What happened"),
    ]
    for row in rows:
        shares = (100 * share for share in (row.chance, row.low, row.high, row.luck, row.choice))
        yield [
            row.player,
            row.turn,
            getattr(row, "round", None),
            *shares,
            row.luck_clear,
            row.choice_clear,
            row.text,
        ]


def _clear_swings(row: Row) -> dict[str, float]:
    return {cause: getattr(row, cause) for cause in CAUSES if getattr(row, f"{cause}_clear")}


def _findings(rows: list[Row]) -> list[Row]:
    """The largest clear swings, in the order of play. One turn is told once, from its largest side."""
    by_turn: dict[int, Row] = {}
    clear = filter(_clear_swings, rows)
    for row in sorted(clear, key=lambda row: -_size(row)):
        by_turn.setdefault(row.turn, row)
    return [by_turn[turn] for turn in sorted(list(by_turn)[:MOST_FINDINGS])]


def _opening(text: str) -> str:
    """The first sentences of a long story, whole. The rest is there on hover."""
    end = text.rfind(". ", 0, LONGEST_STORY)
    return text if len(text) <= LONGEST_STORY or end < 0 else text[: end + 1]


def _swing(row: Row) -> str:
    """Such as "a choice cut Ana's chance to win by 66 percentage points"."""
    (cause, swing), *others = _clear_swings(row).items()
    size = plural("{count} percentage point", "{count} percentage points", round(100 * abs(swing)))
    clause = tr(SWINGS[cause, swing > 0], player=row.player, size=size)
    if not others:
        return clause
    words = {"clause": clause, "points": round(100 * abs(row.choice))}
    if row.choice > 0:
        return tr("{clause}, and a choice raised it by {points}", **words)
    return tr("{clause}, and a choice cut it by {points}", **words)


def _size(row: Row) -> float:
    return sum(map(abs, _clear_swings(row).values()))


def _turning_point(findings: list[Row]) -> str:
    if not findings:
        return tr(NO_SWING)
    row = max(findings, key=_size)
    if getattr(row, "round", 0) > 0:
        when = tr("in round {round}", round=row.round)
    else:
        when = tr("at turn {turn}", turn=row.turn) if row.turn else tr("at the start")
    if list(map(_size, findings)).count(_size(row)) > 1:
        return tr(
            "One of the biggest clear swings came {when}, when {clause}.", when=when, clause=_swing(row)
        )
    return tr("The biggest clear swing came {when}, when {clause}.", when=when, clause=_swing(row))


def _chance(seat: int, name: str, rows: list[Row]) -> list[Spec]:
    turns, chances, lows, highs = (
        [round(getattr(row, part), 4) for row in rows] for part in ("turn", "chance", "low", "high")
    )
    return [
        style.band(style.player_style(seat).colour, turns, lows, highs),
        style.line(
            seat,
            name,
            turns,
            chances,
            hovertemplate=tr("After turn {turn}: {value}", turn="%{x}", value="%{y}"),
        ),
    ]


def _swings(seat: int, rows: list[Row], step: float) -> list[Spec]:
    bars = []
    for cause in CAUSES:
        for clear in (False, True):
            chosen = [row for row in rows if getattr(row, f"{cause}_clear") == clear and getattr(row, cause)]
            points = [100 * getattr(row, cause) for row in chosen]
            name = tr("Luck") if cause == "luck" else tr("Choice")
            noise = [
                tr("{cause}, {points}: too small to be sure", cause=name, points=number(round(swing, 1)))
                for swing in points
            ]
            bars.append(
                {"type": "bar", "name": f"{cause}, {'clear' if clear else 'noise'}", "showlegend": False}
                | {"x": [row.turn for row in chosen], "y": [round(swing, 2) for swing in points]}
                | {"width": 0.46 * step, "offset": -0.46 * step if cause == "luck" else 0}
                | {"marker": _paint(cause if clear else "noise", style.player_style(seat).colour)}
                | style.hover([row.text for row in chosen] if clear else noise)
            )
    return [bar for bar in bars if bar["x"]] or bars[:1]  # A strip with no trace would vanish.


def _paint(kind: str, colour: str) -> Spec:
    if kind != "luck":
        return {"color": style.INK if kind == "choice" else NOISE}
    hatching = {"shape": "/", "fgcolor": colour, "bgcolor": style.PAPER, "size": 5, "solidity": 0.55}
    return {"color": colour, "line": {"color": colour, "width": 1}, "pattern": hatching}


def _key() -> list[Spec]:
    names = {"luck": tr("Luck (striped)"), "choice": tr("Choice"), "noise": tr("Too small to be sure")}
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


def _turns_by_round(rows: list[Row]) -> dict[int, tuple[int, int]]:
    """The first and the last turn of each round after the set-up."""
    turns = defaultdict(list)
    for row in rows:
        turns[getattr(row, "round", 0)].append(row.turn)  # A user's table may lack this column.
    return {round_: (min(own), max(own)) for round_, own in sorted(turns.items()) if round_ > 0}


def _turn_axis(rounds: dict[int, tuple[int, int]]) -> Spec:
    """People remember rounds, so the turns are labeled by the round that they fall in."""
    if not rounds:
        return style.axis(tr("Turn"), showgrid=False, zeroline=False, dtick=1)
    labelled = list(rounds)[:: 1 + len(rounds) // 16]
    ticks: Spec = {"tickvals": [sum(rounds[at]) / 2 for at in labelled], "ticktext": list(map(str, labelled))}
    return style.axis(tr("Round"), showgrid=False, zeroline=False, **ticks)


def _rounds_shaded(rounds: dict[int, tuple[int, int]]) -> list[Spec]:
    shade = {"type": "rect", "yref": "paper", "y0": 0, "y1": 1, "layer": "below", "line": {"width": 0}}
    return [
        shade | {"x0": first - 0.5, "x1": last + 0.5, "fillcolor": style.tint(style.MUTED, 0.055)}
        for round_, (first, last) in rounds.items()
        if round_ % 2
    ]
