"""A lesson's table in a browser, on any host. `screen` is a page, or a notebook in JupyterLab."""

from playwright.sync_api import expect

from boardlab.classroom.roster.aliases import aliases
from boardlab.language import tr


def tap(screen, selector):
    """Press a button, and wait for what follows."""
    root = screen.locator(".boardlab")
    step = screen.locator(".boardlab[data-step]").get_attribute("data-step")  # A new page has none at first.
    root.locator(selector).first.click()
    expect(root).not_to_have_attribute("data-step", step)


def press(screen, label):
    """`label` is English, and is looked for in the current language."""
    tap(screen, f'button:has-text("{tr(label)}")')


def play_on(screen, until=".boardlab-over"):
    """The usual choice each time. Bots move by themselves too, so the look and the press are one step."""
    screen.locator(".boardlab").evaluate(
        """async (root, until) => {
            // Drawing the board and the chart after every press would take much of a game's time.
            const hiding = document.head.appendChild(document.createElement("style"));
            hiding.textContent = ".bp-plot, .bp-map svg { display: none !important }";
            for (let presses = 0; !root.querySelector(until); presses++) {
                if (presses > 600) throw new Error(`${until} never came.`);
                await new Promise((resolve, reject) => {
                    const step = root.dataset.step;
                    const watcher = new MutationObserver(() => {
                        if (root.dataset.step !== step) resolve(watcher.disconnect());
                    });
                    watcher.observe(root, { attributeFilter: ["data-step"] });
                    setTimeout(() => reject(new Error(`Stuck at: ${root.innerText}`)), 90_000);
                    root.querySelector(".boardlab-panel .boardlab-default")?.click();
                });
            }
            hiding.remove();
        }""",
        until,
    )


def download(page, button, folder):
    with page.expect_download() as started:
        button.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def play_a_period(screen, page, plan, class_name, table, folder):
    """From "Who is here?", through a latecomer and the bell, to the result code and the file."""
    first, late = aliases(class_name, plan.number, table)[:2]
    board = screen.locator(".boardlab-panel .bp-seats")
    screen.locator(".bp-tile label", has_text=first).click()
    press(screen, "Next: predict")
    expect(screen.locator(".bp-at-page")).to_contain_text(tr(plan.prediction))
    tap(screen, "[data-do=predict][data-value='1']")
    press(screen, "Lock the predictions and play")
    expect(board).to_be_visible()
    press(screen, "Somebody came late")
    press(screen, "Back to the game")
    expect(board).to_be_visible()
    press(screen, "Somebody came late")
    press(screen, tr("{alias} is here", alias=late))
    expect(board).to_be_visible()
    press(screen, "Ring the bell")
    press(screen, "Yes, ring the bell")
    expect(screen.locator(".boardlab-panel .bp-stage")).to_be_visible()
    play_on(screen)
    code = screen.locator(".bp-results .bp-code")
    code.scroll_into_view_if_needed()
    expect(code).to_be_in_viewport()
    shown = code.inner_text()
    press(screen, "Hand in")
    return shown, download(page, screen.locator("button", has_text=tr("Download our file")), folder)
