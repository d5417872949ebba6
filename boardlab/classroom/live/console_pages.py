"""The cards of the teacher's console. They go by alias, since a notebook can be saved with what it shows."""

from pathlib import Path

from boardlab.charts.words import counted
from boardlab.classroom.desk.class_folder import AFTER_CLASS, CLASS_REPORT, SETTINGS_FILE
from boardlab.classroom.live.jobs import Job, output
from boardlab.classroom.live.live_class import LiveClass
from boardlab.classroom.live.network import Network, room_addresses
from boardlab.classroom.live.projector import progress
from boardlab.classroom.live.state import Member
from boardlab.classroom.live.table import LiveTable
from boardlab.classroom.reports.entries import read_entries
from boardlab.classroom.tables.period import ATTENDANCE
from boardlab.engine.game import as_title
from boardlab.language import language_codes, language_name
from boardlab.screens.controller import Viewer
from boardlab.screens.markup import GO_ON, Html, alert, button, card, field, heading, joined, menu, row, tag

NEXT = {
    "predict": "Next: predict",
    "play": "Start the games",
    "discuss": "Next: discuss",
    "write": "Next: write",
    "done": "Finish, and make the report and gradebook",
}
OPENING = (
    "So far only this computer can reach the class. Once it is open, anybody on this network who has the "
    "link can join, until you lock it. Plain http is not encrypted, so students should type no real names."
)
NO_NETWORK = "Only this computer can reach the class. To open it to the room, it must be on a network."
ADVICE = (
    "Put the phone on the same Wi-Fi as this computer. If this computer asks whether Python may accept "
    "connections, allow it.",
    "Many school networks keep devices apart. Put this computer and the students on a hotspot, or ask your "
    "IT staff to run boardlab host on a school server.",
    "Or play the same lesson at tables, on the static site or on paper. The teachers' guide says how.",
)
LONG_WAIT = 20  # Seconds, after which a table that is held up stands out.


def _link(styles: str, words: str, address: str, **attributes: str) -> Html:
    return tag(f"a{styles}", words, href=address, target="_blank", rel="noopener", **attributes)


def _switch(action: str, is_on: bool, to_stop: str, to_start: str) -> Html:
    return button(".plain", action, to_stop if is_on else to_start, value=int(not is_on))


def top(live: LiveClass, network: Network) -> Html:
    state = live.state
    marks = (
        tag("li", as_title(step), aria_current="step" if step == state.step else None) for step in live.steps
    )
    title = f"{state.class_name} · {live.plan.title}" + " · Rehearsal" * state.is_rehearsal
    is_under_way = state.step not in ("join", "done")
    return card(
        tag("ol.steps", marks),
        heading(title, _status(live) + " · Paused" * state.is_paused),
        row(
            _ways_on(live),
            is_under_way and _switch("pause", state.is_paused, "Let everybody go on", "Pause everybody"),
            _switch("lock", state.is_locked, "Unlock the class", "Lock the class"),
            _link(".plain", "Show the projector", network.links.projector),
            state.is_rehearsal and button(".plain", "end_rehearsal", "End the rehearsal"),
            not is_under_way and button(".plain", "stop", "Stop hosting"),
        ),
    )


def _status(live: LiveClass) -> str:
    here, finished = live.here.values(), sum(table.playback.is_over for table in live.tables.values())
    return {
        "join": f"{counted(len(here), 'student')} in",
        "predict": f"{sum(member.has_predicted for member in here)} of {len(here)} have predicted",
        "play": f"{finished} of {counted(len(live.tables), 'table')} finished",
        "discuss": f"Slide {live.state.section + 1} of {len(live.slides)}"
        if live.slides
        else "The slides are not ready yet",
        "write": f"{sum(bool(member.student.answer) for member in here)} of {len(here)} have begun to write",
        "done": "The class is over",
    }[live.state.step]


def _ways_on(live: LiveClass) -> list[Html]:
    """The green button is the teacher's next step. While tables play, that is the bell."""
    step, steps = live.state.step, live.steps
    at, are_playing = steps.index(step), not all(table.playback.is_over for table in live.tables.values())
    if step == "play" and are_playing and not live.state.bell_has_rung:
        return [button(GO_ON, "bell", "Ring every bell")]
    slide, turns = live.state.section, []
    has_more = step == "discuss" and slide + 1 < len(live.slides)
    is_time_to_write = bool(live.slides) and (not has_more or live.slides[slide]["ends_period"])
    if has_more:
        turns.append(
            button(".plain" if is_time_to_write else GO_ON, "section", "Next slide", value=slide + 1)
        )
    if step == "discuss" and slide:
        turns.append(button(".plain", "section", "Previous slide", value=slide - 1))
    look = GO_ON if step != "discuss" or is_time_to_write else ".plain"
    if step == "join" and not live.here:  # The green button is then the one that lets students in.
        look = ".plain.boardlab-default"
    onward = [button(look, "go_to", NEXT[following], value=following) for following in steps[at + 1 : at + 2]]
    ways = onward + turns if look == GO_ON else turns + onward
    if step == "predict" or live.has_reached("write"):
        ways.append(button(".plain", "go_to", f"Back to {steps[at - 1]}", value=steps[at - 1]))
    if are_playing:
        ways.append(button(".plain", "finish", "Let bots finish the games"))
    return ways


def way_in(live: LiveClass, network: Network) -> Html:
    """How students get in, and what to try if they cannot."""
    links = network.links
    addresses = {} if network.address or network.public_url else room_addresses()
    opening = tag("p", NO_NETWORK)
    if addresses:
        words = "Open the class to the room, and show the QR code"
        opener = _link(".go", words, links.projector, data_do="open", data_value=next(iter(addresses)))
        opening = joined(tag("p", OPENING), row(opener))
    advice = [tag("li", words) for words in ADVICE]
    if network.is_open and len(addresses) > 1:
        choices = [(address, f"{address} ({name})") for address, name in addresses.items()]
        others = menu(choices, live.state.opened_at, data_do="open", aria_label="Address")
        advice.insert(1, tag("li", "Try another of this computer's addresses. The QR code follows. ", others))
    return card(
        None if network.is_open else opening,
        tag("p", "Students go to ", _link("", links.students, links.students)),
        tag("details", tag("summary", "If a phone cannot connect"), tag("ol.advice", advice)),
        None if live.has_reached("play") else _seating(live),
        _language(live),
    )


def _language(live: LiveClass) -> Html:
    choices = [("", "English, and each device's own"), *((it, language_name(it)) for it in language_codes())]
    chooser = menu(choices, live.state.language or "", data_do="class_language")
    said = "It is for the projector, the slides, and each device whose student has not chosen a language."
    return joined(row(field("Language", chooser)), tag("p.note", said))


def _seating(live: LiveClass) -> Html:
    state, sizes = live.state, [(str(size), str(size)) for size in live.table_sizes]
    may_rehearse = state.step == "join" and not state.is_rehearsal
    fitting = (
        f"Bots fill empty seats. The lesson's simulated games have {live.plan.table_size} seats, so a larger "
        "table compares less well."
    )
    if fewest := live.plan.fewest_seats:
        fitting = f"Bots join only a table with fewer than {fewest} students, such as that of a latecomer."
    return joined(
        row(
            field("Students at a table", menu(sizes, str(state.table_size), data_do="size")),
            button(".plain", "size", "Even out the tables", value=state.table_size),
            may_rehearse and button(".plain", "rehearse", "Rehearse with bots"),
        ),
        live.source and tag("p.note", fitting),
    )


def moment(table: LiveTable, seat: str) -> str:
    return f"{table.game.display(Viewer(frozenset([seat]))).step} {seat}"


def tables(live: LiveClass, online: set[str], chosen: str) -> Html:
    cards = []
    for number, members in live.by_table.items():
        table = live.tables.get(number)
        waiting = table.waiting_for if table else []
        students = (
            _student(live, alias, member, member.device in online, member.student.seat in waiting)
            for alias, member in members.items()
        )
        held_up = None
        if table and waiting:
            names = ", ".join(alias for alias, member in members.items() if member.student.seat in waiting)
            held_up = tag(
                "p.held-up" + ".long" * (table.waited >= LONG_WAIT),
                tag("span", f"Waiting for {names}, {table.waited:.0f} s"),
                button(".tool", "bot_move", "Bot plays one move", value=moment(table, waiting[0])),
            )
        about = table and " · ".join(filter(None, (table.period.sheet.treatment, progress(table))))
        title = tag("h3", f"Table {number}", tag("small", about) if table else None)
        settings = _settings(live, chosen) if chosen in members else None
        cards.append(tag("section.table-card", title, tag("div.students", students), held_up, settings))
    hint = tag("p.note", "Press a student to move them, correct their attendance or free their seat.")
    return joined(tag("div.tables", cards), hint if cards else None)


def _student(live: LiveClass, alias: str, member: Member, is_online: bool, must_act: bool) -> Html:
    notes: list[str] = [member.student.attendance] * (member.student.attendance != "present")
    if member.bot_plays:
        notes.append("bot")
    elif member.is_here and not is_online:
        notes.append("offline" if member.device else "no device")
    if live.must_predict(member):
        notes.append("predicting")
    look = ".away" * (not member.is_here) + ".acting" * must_act
    return button(
        f".student{look}", "choose", alias, tag("small", ", ".join(notes)) if notes else None, value=alias
    )


def _settings(live: LiveClass, alias: str) -> Html:
    member, numbers = live.members[alias], [str(number) for number in range(1, max(live.by_table) + 2)]
    moves = menu(zip(numbers, numbers, strict=True), str(member.table), data_do="move", data_value=alias)
    words = [(word, as_title(word)) for word in ATTENDANCE]
    attendance = menu(words, member.student.attendance, data_do="attendance", data_value=alias)
    tick = tag("input", type="checkbox", data_do="bot_plays", data_value=alias, checked=member.bot_plays)
    return tag(
        "div.student-settings",
        tag("b", alias),
        row(field("Table", moves), field("Attendance", attendance)),
        tag("label.switch", tick, "A bot holds the seat"),
        row(
            member.device and button(".plain", "free", "Free the seat for a new device", value=alias),
            button(".plain", "remove", "Remove, with their answers", value=alias),
            button(".plain", "choose", "Close", value=""),
        ),
        name=alias,
    )


def results(live: LiveClass, network: Network, report: Job) -> Html | None:
    state = live.state
    if not (live.has_reached("discuss") or state.step == "done"):
        return None
    typed = read_entries(live.folder / SETTINGS_FILE) | state.parameters
    own = live.source.own_defaults if live.source else {}
    fields = [
        field(
            as_title(name), tag("input", type="text", name=name, value=typed.get(name, str(value)), size=40)
        )
        for name, value in own.items()
    ]
    running = tag("p", "Running the lesson on your class's games. This can take a minute…", role="status")
    return card(
        tag("h3", "The report and gradebook" if live.source else "The gradebook"),
        report.problem and alert(report.problem),
        report.is_running and running,
        _notes(live, network) if state.step == "discuss" and live.slides else None,
        _downloads(live) if state.step == "done" and report.runs and not report.is_running else None,
        row(fields, button(".plain", "report", "Make it again, as the class now stands", data_enter=True)),
    )


def _notes(live: LiveClass, network: Network) -> Html:
    shown, *later = live.slides[min(live.state.section, len(live.slides) - 1) :]
    key = _link(
        ".plain", "Read the report with its answer key", network.links.teacher + Path(CLASS_REPORT).name
    )
    return joined(
        tag("p", tag("b", "On the projector: "), shown["words"]),
        (tag("p.remark", note) for note in shown["notes"]),
        [tag("p.note", tag("b", "Next: "), slide["words"]) for slide in later[:1]],
        row(key),
    )


def _downloads(live: LiveClass) -> Html:
    def line(part: str, purpose: str) -> Html:
        download = button(".plain", "download", f"Download {Path(part).name}", value=part)
        return tag("tr", tag("td", purpose), tag("td", download))

    made = (line(part, purpose) for part, purpose in AFTER_CLASS.items() if output(live, part).exists())
    return tag("table", tag("tbody", made))


def answers(live: LiveClass) -> Html | None:
    if live.state.step != "write":
        return None

    def line(alias: str, answer: str) -> Html:
        words, value = ("Take it down", "") if alias == live.state.projected_answer else ("Project it", alias)
        project = button(".plain", "project", words, value=value)
        return tag("tr", tag("th", alias), tag("td.answer", answer), tag("td", project))

    rows = (line(alias, it.student.answer) for alias, it in live.members.items() if it.student.answer)
    return card(
        tag("h3", live.plan.writing),
        tag("table", tag("tbody", rows)),
        tag("p.note", "A projected answer has no alias beside it."),
    )
