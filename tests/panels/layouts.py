"""The one script and style sheet in a bare page, with a test as its host, and what may be wrong there."""

from functools import cache

from boardlab.engine.match import Match
from boardlab.engine.questions import random_bot
from boardlab.language import in_language, language_codes
from boardlab.library import prepare
from boardlab.screens import assets
from boardlab.screens.controller import WHOLE_TABLE, Press
from boardlab.screens.game import GameController
from tests.panels.test_viewers import GAMES, seat

PHONE, TABLET = {"width": 390, "height": 844}, {"width": 820, "height": 1180}
CHROMEBOOK = {"width": 1366, "height": 647}
ALIASES = ["Gazelle", "Hedgehog", "Otter", "Chinchilla", "Salamander"]
AS_ON_THE_SITE = "body { margin: 0 } main { --host-bars: 44px; padding: 34px 8px 8px }"

# What somebody cannot read, or cannot press without scrolling. For fingers the limits are 14 and 44 pixels.
FAULTS = """async () => {
    await new Promise(requestAnimationFrame);
    const seen = (part) => part.checkVisibility({ visibilityProperty: true, opacityProperty: true })
        && !part.closest(".bp-voice, .bp-summary, svg");
    const all = (selector) => [...document.querySelectorAll(selector)].filter(seen);
    const faults = [], say = (what, part) => faults.push(`${what}: ${part.outerHTML.slice(0, 90)}`);
    const root = document.documentElement, isTouch = Boolean(document.querySelector(".bp-touch"));
    if (root.scrollWidth > innerWidth || root.scrollHeight > innerHeight + 1) say("The page scrolls", root);

    const lines = [], measured = new Map();
    const measure = (box) => {
        const { overflowX, overflowY } = getComputedStyle(box);
        return measured.set(box, { overflowX, overflowY, edge: box.getBoundingClientRect() }).get(box);
    };
    for (const part of all(".boardlab *:not(option)")) {
        const texts = [...part.childNodes].filter((node) => node.nodeType === 3 && node.data.trim());
        const size = parseFloat(getComputedStyle(part).fontSize);
        if (texts.length && size < (isTouch ? 13.99 : 10)) say("Small text", part);
        for (const text of texts) {
            const range = new Range();
            range.selectNode(text);
            for (const { left, right, top, bottom } of range.getClientRects()) {
                // The letters themselves, without the space above and below them.
                const line = { part, left, right, top: top + size / 4, bottom: bottom - size / 4 };
                for (let box = part; box && line.right > line.left && line.bottom > line.top; ) {
                    const { overflowX, overflowY, edge } = measured.get(box) ?? measure(box);
                    if (overflowX !== "visible") {
                        const isCut = line.left < edge.left - 1 || line.right > edge.right + 1
                            || line.top < edge.top - 1 || line.bottom > edge.bottom + 1;
                        if (isCut && ![overflowX, overflowY].includes("auto")) say("Clipped", part);
                        for (const side of ["left", "top"]) line[side] = Math.max(line[side], edge[side]);
                        for (const side of ["right", "bottom"]) line[side] = Math.min(line[side], edge[side]);
                    }
                    box = box.parentElement;
                }
                lines.push(line);
            }
        }
    }
    for (const [at, one] of lines.entries()) {
        for (const other of lines.slice(at + 1)) {
            const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
            const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
            if (across > 2 && down > 2) say(`Lies over “${other.part.textContent}”`, one.part);
        }
    }
    const targets = "button:not(.bp-line), select, summary, input:not([type=checkbox], [type=radio])";
    for (const part of isTouch ? all(targets) : []) {
        const { width, height } = part.getBoundingClientRect();
        if (Math.min(width, height) < 43.9) say("Small target", part);
    }
    for (const part of all(".bp-places")) if (part.scrollHeight > part.clientHeight + 2) say("Spills", part);
    for (const part of all(".bp-legend")) if (part.scrollWidth > part.clientWidth + 1) say("Spills", part);
    const needed = ".bp-banner, .bp-card, .bp-dice, .bp-prompt, :is(.bp-action, .bp-at-bar) button";
    for (const part of all(`${needed}, .bp-seat.bp-own`)) {
        const { left, right, top, bottom } = part.getBoundingClientRect();
        const points = [top + 4, bottom - 4].map((y) => document.elementFromPoint((left + right) / 2, y));
        const isCut = part.matches(".bp-card") && part.scrollHeight > part.clientHeight + 2;
        if (isCut || !points.every((found) => part.contains(found))) say("Out of view", part);
    }
    return [...new Set(faults)];
}"""


def bare_page(page, controller=None):
    """Returns a function that shows regions. With a `controller`, presses go to that."""

    def press(message):
        controller.take(Press.read(WHOLE_TABLE, message))
        return controller.draw()

    page.expose_function("press", press)
    style = assets.ANIMATIONS + assets.STYLE + AS_ON_THE_SITE
    host = "{ send: async (it) => view.show(await press(it)), loadPlotly: () => new Promise(() => {}) }"
    script = f"{assets.SCRIPT}\nwindow.view = mount(document.querySelector('main'), {host});"
    page.set_content(f"<!doctype html><style>{style}</style><main></main><script>{script}</script>")
    return lambda regions: page.evaluate("regions => view.show(regions)", regions)


def faults_in(page, show, drawings):
    """What is wrong with each kind of drawing, for those that have a fault."""
    faults = {}
    for kind, regions in drawings.items():
        show(regions)
        faults[kind] = page.evaluate(FAULTS)
    return {kind: found for kind, found in faults.items() if found}


@cache
def moments(game_id):
    """Each ending of a few games, and the first time that each kind of question, roll and card comes up.

    With each come, by language, the regions of the whole table's screen and of the seat that must act.
    """
    met, drawn = set(), {code: [] for code in language_codes()}

    def draw(kind):
        actor = seat((game.playback.actors or ALIASES)[0])
        for code, so_far in drawn.items():
            with in_language(code):
                so_far.append((kind, game.render(), game.render(actor)))

    for seed in range(4):
        players = ALIASES[: 4 if game_id == "yes_we_can" else 5]
        match = Match.begin(prepare(game_id, players, [], GAMES[game_id][0]), seed, keep_frames=True)
        game = GameController(match, guided=False)
        while not game.playback.is_over:
            question, frame = next(iter(game.playback.questions), None), game.playback.frame
            kind = (question.topic if question else frame.coming.reason, frame.card is not None)
            if kind not in met:
                met.add(kind)
                if question:
                    game.playback.uncover(question)
                draw(kind)
            game.playback.pressed()
            match.answer(random_bot(question._view, question)) if question else match.reveal()
            game.catch_up()
        if seed == 0:  # Each place is then a sentence longer.
            game.playback.stand_ins = lambda: set(ALIASES)
        draw(("end", seed))
    return drawn
