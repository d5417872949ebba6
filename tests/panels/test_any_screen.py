"""A whole table's screen, as the site and a notebook draw it, from the set-up form to the rematch."""

import pytest
from playwright.sync_api import expect

import boardlab as bl
from boardlab.language import language_codes
from boardlab.screens.opening import open_play
from boardlab.screens.play import PlayController
from boardlab.screens.saves import SaveFolder
from tests.panels.layouts import CHROMEBOOK, FAULTS, PHONE, TABLET, bare_page, faults_in, moments

pytestmark = [pytest.mark.slow, pytest.mark.browser]
sizes = pytest.mark.parametrize("size", [PHONE, TABLET, CHROMEBOOK], ids=["phone", "tablet", "chromebook"])
MOVING = "document.getAnimations().map(it => it.animationName ?? it.effect.target.classList[0])"


def free_play(page, folder, *given, **more):
    screen = PlayController(saves=SaveFolder(folder))
    open_play(screen, *given, **more)
    bare_page(page, screen)(screen.render())
    return screen


@sizes
@pytest.mark.parametrize("game_id", ["bootstraps", "yes_we_can", "politraces"])
def test_no_text_is_clipped_or_overlaps_and_every_control_is_in_view(chromium, game_id, size):
    with chromium.page(viewport=size, reduced_motion="reduce") as page:
        drawings = {(code, kind): it for code in language_codes() for kind, it, _ in moments(game_id)[code]}
        assert len(drawings) > 24 and faults_in(page, bare_page(page), drawings) == {}
        page.add_style_tag(content=".bp-place b { width: 1em; margin: 0 0 -2em; font: 9px a !important }")
        assert {fault[:5] for fault in page.evaluate(FAULTS)} >= {"Clipp", "Lies ", "Small"}, "It can fail."


@sizes
def test_set_up_is_a_game_names_and_start(chromium, tmp_path, size):
    with chromium.page(viewport=size) as page:
        screen = free_play(page, tmp_path, "bootstraps")
        names = page.locator(".bp-players input:visible")
        expect(names).to_have_count(3)
        expect(page.get_by_label("Seed")).to_be_hidden()
        expect(page.get_by_role("button", name="Start Bootstraps")).to_be_in_viewport(ratio=1)
        names.first.click()
        page.keyboard.type("Ana\nBen\nCy\n")
        expect(names.nth(3)).to_be_focused()
        page.get_by_role("button", name="Add a bot").click()
        expect(names).to_have_count(5)
        page.get_by_text("House rules").click()
        page.get_by_label("Seed").fill("7")
        names.last.press("Enter")
        page.keyboard.press("Enter")
        expect(page.locator(".bp-banner")).to_be_in_viewport(ratio=1)
        assert (screen.game.match.players, screen.game.match.seed) == (["Ana", "Ben", "Cy", "careful 1"], 7)
        if size == PHONE:
            page.get_by_role("button", name="Table", exact=True).click()
        page.get_by_role("button", name="New game").click()
        expect(names.nth(2)).to_have_value("Cy")


@pytest.mark.parametrize("size", [PHONE, CHROMEBOOK], ids=["phone", "chromebook"])
def test_the_ending_leads_to_a_what_ifs_answer_and_to_a_rematch(chromium, tmp_path, size):
    match = bl.start("bootstraps", ["Ana", "Ben"], seed=3, house_rules={"rounds": 2, "retire_money": 1})
    while match.question:
        match.answer(match.question.default)
    with chromium.page(viewport=size, reduced_motion="reduce") as page:
        screen = free_play(page, tmp_path, match)
        expect(page.locator(".bp-results h2")).to_contain_text("win!")
        expect(page.locator(".bp-turning-point")).to_be_in_viewport(ratio=1)
        assert page.evaluate(FAULTS) == []
        page.get_by_role("button", name="What if?").click()
        page.get_by_role("textbox", name="Retire money").fill("100")
        page.get_by_role("button", name="Run", exact=True).click()
        expect(page.locator(".bp-finding[aria-busy=false]")).to_contain_text("0%")
        page.get_by_role("button", name="Back to the game").click()
        page.get_by_role("button", name="Rematch").click()
        expect(page.locator(".bp-round")).to_have_text("Set-up")
        again = screen.game.match
        assert (again.players, again.box) == (match.players, match.box) and again.seed != match.seed


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_pawns_walk_dice_tumble_and_amounts_count_unless_motion_is_reduced(chromium, motion):
    with chromium.page(viewport=CHROMEBOOK, reduced_motion=motion) as page:
        bare_page(page)
        # Noted in the frame after each drawing, since they are soon over.
        show = f"""async (regions) => {{
            view.show(regions);
            await new Promise(requestAnimationFrame);
            return [...{MOVING}, ...document.querySelector("[data-counting]") ? ["counting"] : []];
        }}"""
        seen = {it for _, drawn, _ in moments("yes_we_can")["en"] for it in page.evaluate(show, drawn)}
        everything = {"bl-piece", "bp-tumble", "bp-turn", "counting", "bp-pop", "bp-confetti"}
        assert seen == (set() if motion == "reduce" else everything)
