"""How soon the what-if panel shows its first estimate, beside the whole default run of another checkout.

python benchmarks/what_if.py [GAME ...] --against CHECKOUT [--quick]

Run it from a checkout, on an idle machine with Chromium. `--quick` only shows that it runs.
"""

import argparse
import statistics
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parents[1]
sys.path.insert(0, str(HERE))
from tests.browser import Lab, Notebook, launch_chromium, launch_lab  # noqa: E402

GAMES = ("bootstraps", "yes_we_can", "politraces")
SETTLING = 1500  # Milliseconds. Nobody reads the form and changes a rule in less.
CHART = ".js-plotly-plot .gtitle"

# Two times from a click on Run: until the sentence with the estimate is on the page, and its first chart too.
CLICK = """async (run, chart) => {
    const notebook = run.closest(".jp-NotebookPanel"), start = performance.now();
    const when = (test) => new Promise(done => {
        const finish = () => (watcher.disconnect(), done(performance.now() - start));
        const watcher = new MutationObserver(() => test() && finish());
        watcher.observe(notebook, {subtree: true, childList: true, characterData: true});
    });
    const statuses = () => [...notebook.querySelectorAll("[role=status]")];
    const told = when(() => statuses().some(status => /goes from|stays as/.test(status.textContent)));
    const drawn = when(() => notebook.querySelector(chart));
    run.click();
    return Promise.all([told, drawn]);
}"""


def one_run(notebook: Notebook, checkout: Path, game: str, seed: int) -> list[float]:
    """A new panel, with the first change that it offers to try."""
    path = f"import sys\nsys.path.insert(0, {str(checkout.resolve())!r})\n"
    notebook.set_cells(f"{path}import boardlab as bl\npanel = bl.what_if({game!r}, seed={seed})\npanel")
    notebook.run_all()
    panel = notebook.locator(".jp-OutputArea")
    panel.get_by_role("button", name="Try").first.click()
    run = panel.get_by_role("button", name="Run")
    notebook.page.wait_for_timeout(SETTLING)
    run.scroll_into_view_if_needed()
    times: list[float] = run.evaluate(CLICK, CHART)
    notebook.python("panel.close()")  # Or a run that is still going would slow the other side.
    return times


def measure(lab: Lab, games: list[str], other: Path, rounds: int) -> None:
    """Each checkout has a kernel of its own, and they take turns."""
    with lab.open(lab.write("ours.ipynb", "")) as ours, lab.open(lab.write("theirs.ipynb", "")) as theirs:
        for game in games:
            times: list[list[list[float]]] = [[], []]
            for seed in range(rounds):
                for own, notebook, checkout in zip(times, (ours, theirs), (HERE, other), strict=True):
                    notebook.show()
                    own.append(one_run(notebook, checkout, game, seed))
            for column, moment in enumerate(("sentence", "chart")):
                our, their = (statistics.median(pair[column] for pair in own) for own in times)
                print(
                    f"{game:11} {moment:9}{our:5.0f} ms against {their:6,.0f}: {our / their:.2f}", flush=True
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--against", type=Path, metavar="CHECKOUT", required=True)
    parser.add_argument("--quick", action="store_true", help="one round, and not seven")
    arguments = parser.parse_args()
    if not (arguments.against / "boardlab").is_dir():
        parser.error(f"{arguments.against} has no folder boardlab.")
    print("From a click on Run to the first estimate, over the other's time. The aim is at most 0.20.")
    with (
        tempfile.TemporaryDirectory() as folder,
        launch_chromium() as chromium,
        launch_lab(chromium, folder) as lab,
    ):
        measure(lab, arguments.games, arguments.against, 1 if arguments.quick else 7)


if __name__ == "__main__":
    main()
