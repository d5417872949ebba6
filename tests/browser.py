"""A real Chromium and a real JupyterLab for tests. Neither reaches beyond this machine."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
import pytest

SCREEN = {"width": 1366, "height": 768}
PATIENCE = 90  # Seconds, for a crowded machine. Nothing waits this long when all is well.
OUTSIDE = re.compile(r"^(?!(?:http|ws)://127\.0\.0\.1[:/]|file:|data:|blob:|about:)")
# As the command `boardlab` starts it.
JUPYTERLAB = """from boardlab.lazy import spare_a_slow_import
spare_a_slow_import()
from jupyterlab.labapp import main
main()"""
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def missing(reason):
    """Skip for want of a tool, except in CI, where no test may be skipped."""
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


class Chromium:
    def __init__(self, browser):
        self.browser = browser

    @contextmanager
    def page(self, **options):
        """A page of its own. Requests to other hosts are aborted, and listed in `page.outside`."""
        context = self.browser.new_context(**{"viewport": SCREEN, **options})
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.outside, page.errors = [], []

        def refuse(route):
            page.outside.append(route.request.url)
            route.abort()

        context.route(OUTSIDE, refuse)
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        try:
            yield page
        finally:
            context.close()


@contextmanager
def launch_chromium(lightest=False):
    """Where there is one, `lightest` takes the build that has no windows, which needs a quarter less CPU."""
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        missing("Playwright is not installed.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        names = ["chromium-headless-shell"] if lightest else []
        names += ["chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path]
        program = next(filter(None, map(shutil.which, names)), None)
        if program is None:
            missing("There is no Chromium. Install it, or run `playwright install chromium`.")
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        try:
            yield Chromium(browser)
        finally:
            browser.close()


class Lab:
    """A JupyterLab server on the folder `root`, and one page that shows it."""

    def __init__(self, address, token, root, page):
        self.address, self.token, self.root, self.page = address, token, root, page

    def write(self, name, *cells):
        """A notebook of code cells, at `name` under the root."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, self.root / name)
        return name

    @contextmanager
    def open(self, name):
        """The notebook at `name` under the root, with a kernel that is shut down afterwards."""
        notebook = Notebook(self, name)
        notebook.show()
        try:
            yield notebook
        finally:
            notebook.close()

    def load(self):
        self.page.goto(f"{self.address}/lab?token={self.token}")
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def command(self, name, **arguments):
        """One of JupyterLab's own commands, as its menus run them."""
        self.page.evaluate(
            "([name, given]) => jupyterapp.commands.execute(name, given).then(() => null)", [name, arguments]
        )

    def theme(self, name):
        """Switch to "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(f"body[data-jp-theme-name='JupyterLab {name}']", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")


class Notebook:
    def __init__(self, lab, name):
        self.lab, self.name, self.page, self.folder = lab, name, lab.page, (lab.root / name).parent

    def _do(self, script, given=None):
        """Run JavaScript in which `notebook` is this one, and `kernel` is its kernel."""
        return self.page.evaluate(
            f"""async ([path, given]) => {{
                const notebook = [...jupyterapp.shell.widgets("main")].find(w => w.context?.path === path);
                await notebook.sessionContext.ready;
                const kernel = notebook.sessionContext.session?.kernel;
                {script}
            }}""",
            [self.name, given],
        )

    def show(self):
        """Bring this notebook to the front, and wait for its kernel."""
        self.lab.command("docmanager:open", path=self.name)
        self._id = self._do("await notebook.revealed; await kernel.info; return notebook.id;")

    def locator(self, selector, **options):
        """Elements in this notebook."""
        return self.page.locator(f"[id='{self._id}']").locator(selector, **options)

    def set_cells(self, *cells):
        """Replace the cells and keep the kernel, which is far quicker than another notebook."""
        self._do(
            """const shared = notebook.model.sharedModel, before = shared.cells.length;
            shared.insertCells(before, given.map(source => ({cell_type: "code", source, metadata: {}})));
            shared.deleteCellRange(0, before);""",
            list(cells),
        )

    def run_all(self):
        """Run All, and fail if a cell raises."""
        self.lab.command("notebook:run-all-cells")
        errors = self._do(
            """return notebook.model.sharedModel.cells.flatMap(cell => cell.outputs ?? [])
                .filter(shown => shown.output_type === "error").map(shown => shown.traceback.join("\\n"));"""
        )
        assert not errors, errors[0]

    def python(self, code):
        """Run code in the kernel, outside any cell. Returns what it prints."""
        printed, reply = self._do(
            """const future = kernel.requestExecute({code: given, store_history: false});
            let printed = "";
            future.onIOPub = ({content}) => { if (content.name === "stdout") printed += content.text; };
            const reply = await future.done;
            return [printed, reply.content];""",
            code,
        )
        assert reply["status"] == "ok", "\n".join(reply.get("traceback", []))
        return printed.strip()

    def start(self, code):
        """Keep the kernel busy with this code, and do not wait for it."""
        self._do("kernel.requestExecute({code: given, stop_on_error: false});", code)

    def run_cell(self, index):
        """One of the code cells, by its place among them."""
        self._do(
            """notebook.content.deselectAll();
            const cells = notebook.content.widgets, code = cells.filter(cell => cell.model.type === "code");
            notebook.content.activeCellIndex = cells.indexOf(code.at(given));
            await notebook.content.scrollToItem(notebook.content.activeCellIndex);
            await jupyterapp.commands.execute("notebook:run-cell");""",
            index,
        )

    def value(self, expression):
        """The value of a Python expression in the kernel, by way of JSON."""
        return json.loads(self.python(f"print(__import__('json').dumps({expression}))"))

    def save(self):
        self._do("await notebook.context.save();")

    def restart(self):
        self._do("await notebook.sessionContext.restartKernel(); await kernel.requestKernelInfo();")

    def reload(self):
        """Load the page again, as after F5. The kernel lives on."""
        self.lab.load()
        self.show()

    def close(self):
        self._do(
            "await notebook.sessionContext.shutdown(); notebook.model.dirty = false; notebook.dispose();"
        )


@contextmanager
def launch_lab(chromium, folder):
    """JupyterLab on a free port of 127.0.0.1. Its settings, and the notebooks, stay in `folder`."""
    folder, token = Path(folder), secrets.token_hex(16)
    root = folder / "root"
    root.mkdir(parents=True, exist_ok=True)
    private = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    private += ("JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR")
    environment = os.environ | {name: str(folder / name.lower()) for name in private}
    # Kernels may import the tests' own helpers, such as tests.scenes.
    environment |= {"JUPYTER_TOKEN": token, "PYTHONPATH": str(Path(__file__).parent.parent)}
    no_news = (
        folder / "jupyterlab_settings_dir/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
    )
    no_news.parent.mkdir(parents=True, exist_ok=True)
    no_news.write_text('{"fetchNews": "false", "checkForUpdates": false}', encoding="utf-8")
    options = [
        "--no-browser",
        "--allow-root",
        "--expose-app-in-browser",
        "--ServerApp.ip=127.0.0.1",
        "--ServerApp.port=0",
        f"--ServerApp.root_dir={root}",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    log = folder / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            [sys.executable, "-c", JUPYTERLAB, *options], env=environment, stdout=output, stderr=output
        )
    try:
        port = _port(server, folder / "jupyter_runtime_dir", log)
        with chromium.page() as page:
            page.on("dialog", lambda dialog: dialog.accept())
            lab = Lab(f"http://127.0.0.1:{port}", token, root, page)
            lab.load()
            yield lab
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()


def _port(server, runtime, log):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if "is running at" in log.read_text(encoding="utf-8", errors="replace"):
            with suppress(StopIteration, ValueError):  # The server says so before it has written the file.
                return json.loads(next(runtime.glob("jpserver-*.json")).read_text(encoding="utf-8"))["port"]
        time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8', errors='replace')}")
