"""A live class's pages in a real browser."""

import json
from contextlib import ExitStack, contextmanager

from playwright.sync_api import expect

from boardlab.classroom.live.opening import open_class
from boardlab.classroom.live.state import Member
from boardlab.classroom.tables.period import Period, Sheet, Student
from tests.panels.layouts import PHONE

SPARE_TOKEN = "localStorage[`boardlab ${location.pathname.toLowerCase()}`] = %s"


def token(seat):
    return f"{seat + 1:032x}"


def seated_at(folder, match):
    """A class whose one table is in the middle of `match`. Seat n is held by the device with `token(n)`."""
    live = open_class(folder, game=match.game.id)
    live.state.step = "play"
    for seat, name in enumerate(match.players):
        live.members[name] = Member(1, 1, Student("present", name), token(seat), has_predicted=True)
    students = {name: member.student for name, member in live.members.items()}
    sheet = Sheet(live.state.class_name, 0, 1, live.state.date, students, locked=True)
    Period(match, sheet).save(live.saves / sheet.file_name)
    live._save_state()
    return folder


@contextmanager
def pages(chromium):
    """Gives a function that opens a link in a browser of its own. None may meet an error or another host."""
    opened = []
    with ExitStack() as stack:

        def open_page(link, viewport=PHONE, device=None, locale="en-US"):
            page = stack.enter_context(
                chromium.page(viewport=viewport, reduced_motion="reduce", locale=locale)
            )
            if device:
                page.add_init_script(SPARE_TOKEN % json.dumps(device))
            page.goto(link)
            page.wait_for_selector(".boardlab[data-step]")
            opened.append(page)
            return page

        yield open_page
        assert [problem for page in opened for problem in page.errors + page.outside] == []


def go_on(page):
    """Press the control that goes on, and wait for what follows."""
    root = page.locator(".boardlab")
    page.locator(".boardlab-default").first.wait_for()
    step = root.get_attribute("data-step")
    page.locator(".boardlab-default").first.click()
    expect(root).not_to_have_attribute("data-step", step)


def keep_playing(page):
    """From now on this student takes the usual choice whenever it is their move."""
    page.evaluate("""() => {
        let pressedAt;
        setInterval(() => {
            const { step } = document.querySelector(".boardlab").dataset;
            const control = document.querySelector(".boardlab-panel:not([hidden]) .boardlab-default");
            if (control && pressedAt !== (pressedAt = step)) control.click();
        }, 30);
    }""")
