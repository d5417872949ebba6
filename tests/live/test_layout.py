"""A student's seat at every kind of question, on a phone, an upright tablet and a Chromebook."""

import pytest
from playwright.sync_api import expect

from boardlab.classroom.live.server import static_file
from boardlab.classroom.rendering import page as html_page
from boardlab.language import language_codes
from tests.panels.layouts import CHROMEBOOK, FAULTS, PHONE, TABLET, faults_in, moments

pytestmark = [pytest.mark.slow, pytest.mark.browser]

SMALLEST_LABEL = """svg => Math.min(...[...svg.querySelectorAll("text[font-size]")]
    .map(text => text.getAttribute("font-size") * svg.getScreenCTM().a))"""


def seat_page(page):
    """The real page, with this test as its host. Returns a function that shows a viewer's regions."""
    polls = []
    page.route("**/poll", lambda route: polls.append(route))
    page.route("**/seat/", lambda route: route.fulfill(body=html_page("live.html", role="student", title="")))
    for name, kind in (("live.js", "text/javascript"), ("live.css", "text/css")):
        reply = {"body": static_file(name), "content_type": f"{kind}; charset=utf-8"}
        page.route(f"**/{name}", lambda route, _, reply=reply: route.fulfill(**reply))
    with page.expect_request("**/poll"):
        page.goto("http://127.0.0.1/seat/")

    def show(regions):
        while not polls:
            page.wait_for_timeout(5)
        with page.expect_request("**/poll"):
            polls.pop().fulfill(json={"regions": regions})

    return show


@pytest.mark.parametrize("size", [PHONE, TABLET, CHROMEBOOK], ids=["phone", "tablet", "chromebook"])
@pytest.mark.parametrize("game_id", ["bootstraps", "yes_we_can", "politraces"])
def test_the_turn_the_card_and_the_buttons_are_in_view_and_large_enough(chromium, game_id, size):
    with chromium.page(viewport=size, reduced_motion="reduce") as page:
        drawings = {(code, kind): it for code in language_codes() for kind, _, it in moments(game_id)[code]}
        assert len(drawings) > 16 and faults_in(page, seat_page(page), drawings) == {}
        page.set_viewport_size({"width": 390, "height": 200})
        assert page.evaluate(FAULTS), "The check can fail."


def test_the_board_starts_zoomed_in_follows_the_pawn_and_zooms_out(chromium):
    with chromium.page(viewport=PHONE, reduced_motion="reduce") as page:
        show, board, followed = seat_page(page), page.locator(".bp-map svg.bl-board"), set()
        for _, _, regions in moments("yes_we_can")["en"]:
            if (cell := regions["cue"]["follow"]) != "None" and not regions["cue"]["over"]:
                show(regions)
                followed.add(cell)
                expect(board.locator(f"[data-cell='{cell}']").first).to_be_in_viewport(ratio=0.9)
        assert len(followed) > 4 and board.evaluate(SMALLEST_LABEL) >= 13.9
        page.get_by_role("button", name="Whole board").click()
        expect(board).to_be_in_viewport(ratio=0.99)
