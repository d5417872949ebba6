"""JupyterLite and its Python, cut down to what a table needs. Made once, and kept in the user's cache."""

import json
import re
import shutil
import sys
import tarfile
from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from boardlab.classroom.site import archives, fetching

HERE = Path(__file__).parent
RECIPE = ("fetching.py", "archives.py", "runtime.py", "static/compile.mjs")
EXTENSIONS = ("anywidget", "jupyterlab_widgets", "jupyterlite_pyodide_kernel")
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
KEPT = ("api", "build", "extensions", "jupyter-lite.json")
UNUSED_FILES = ("*.map", "*.whl", "MathJax*", "fa-*.svg", "fa-*.eot", "fa-*.ttf", "fa-*.woff")
# Scripts that load only when a notebook has a diagram, a formula, a terminal or another language.
UNUSED_SOURCES = re.compile(
    r"node_modules/(@?mermaid|elkjs|cytoscape|katex|mathjax|vega|d3-|@xterm|@lumino/datagrid"
    r"|@codemirror/(legacy-modes|lang-(cpp|php|java/|rust|sql)))"
)
DISABLED = [
    "@jupyterlab/codemirror-extension:commands",
    "@jupyterlab/mathjax-extension",
    "@jupyterlab/vega5-extension",
    "@jupyterlite/repl-extension:console",  # It would run any code that is in the page's address.
    "@jupyterlite/application-extension:service-worker-manager",  # Plain http has none, so do without.
]
# The kernel installs each of these by itself, slowly, unless Pyodide is told to load it.
KERNEL_NEEDS = ("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython")


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("boardlab", appauthor=False)


def prepared(say: Callable[[str], None]) -> Path:
    """The folder to copy into a site. Its name changes with anything that goes into it."""
    fetching.check_extra()
    recipe = b"".join((HERE / name).read_bytes() for name in RECIPE)
    cache = cache_folder()
    runtime = cache / f"lite-{sha256(recipe).hexdigest()[:10]}"
    if runtime.is_dir():
        return runtime
    node = fetching.from_node("node")
    say("Fetching Python for the browser, and its libraries. Only the first build does this.")
    pyodide, wheels = fetching.fetch_pyodide(cache / "downloads"), fetching.fetch_wheels(cache / "downloads")
    with TemporaryDirectory(dir=cache, ignore_cleanup_errors=True) as scratch:
        say("Building JupyterLite, and compiling the libraries.")
        made = _jupyterlite(Path(scratch), wheels)
        _python(Path(scratch, "python"), made / "python", node, pyodide, wheels)
        try:
            made.rename(runtime)
        except OSError:
            if not runtime.is_dir():  # Otherwise another build got there first.
                raise
    return runtime


def _jupyterlite(scratch: Path, wheels: Mapping[str, Path]) -> Path:
    settings = {
        "apps": ["repl"],
        "federated_extensions": [str(wheels[name]) for name in EXTENSIONS],
        "ignore_sys_prefix": True,  # Not the extensions that happen to be installed here.
        "no_unused_shared_packages": True,
    }
    lite = scratch / "lite"
    lite.mkdir()
    (lite / "jupyter_lite_config.json").write_text(
        json.dumps({"LiteBuildConfig": settings}), encoding="utf-8"
    )
    command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", "built"]
    fetching.run(command, lite, "JupyterLite could not be built.")
    built, made = lite / "built", scratch / "made"
    for source_map in built.glob("build/[0-9]*.js.map"):
        if any(map(UNUSED_SOURCES.search, json.loads(source_map.read_bytes())["sources"])):
            source_map.with_suffix("").unlink(missing_ok=True)
    # anywidget gives a widget two seconds to start, and leaves it empty for good on a laptop that needs more.
    for script in built.glob("extensions/anywidget/static/*.js"):
        patient = script.read_bytes().replace(b"AbortSignal.timeout(2000)", b"AbortSignal.timeout(600000)")
        script.write_bytes(patient)

    def unused(folder: str, names: list[str]) -> set[str]:
        outside = set(names) - set(KEPT) if Path(folder) == built else set()
        return outside | shutil.ignore_patterns(*UNUSED_FILES)(folder, names)

    return Path(shutil.copytree(built, made, ignore=unused))


def _python(scratch: Path, made: Path, node: str, pyodide: Path, wheels: Mapping[str, Path]) -> None:
    scratch.mkdir()
    with tarfile.open(pyodide) as archive:
        for member in archive:
            if content := archive.extractfile(member):
                (scratch / Path(member.name).name).write_bytes(content.read())
    (scratch / "libraries.zip").write_bytes(archives.libraries(wheels.values()))
    shutil.copy(HERE / "static/compile.mjs", scratch)
    command = [node, "compile.mjs", "python_stdlib.zip", "libraries.zip"]
    fetching.run(command, scratch, "Node.js could not compile the libraries. It must be version 20 or later.")
    made.mkdir()
    for name in (*PYODIDE_FILES, "libraries.zip"):
        shutil.move(scratch / name, made)
    (made / "empty.zip").write_bytes(archives.zipped({}))
    about = json.loads((scratch / "pyodide-lock.json").read_bytes())["info"]
    (made / "about.json").write_text(json.dumps(about), encoding="utf-8")


def install(runtime: Path, site: Path, package: bytes) -> dict[str, Any]:
    """Put the runtime and boardlab into a site, and return JupyterLite's settings for its pages.

    Whatever can change has its hash in its name, so that no browser mixes an old site with a new one.
    """
    lite = Path(shutil.copytree(runtime, site / "lite" / runtime.name.removeprefix("lite-")))
    python, stamp = lite / "python", sha256(package).hexdigest()[:10]
    (python / f"boardlab-{stamp}.zip").write_bytes(package)
    # libraries.zip holds all of the kernel's needs but jedi, and nobody types code here to be completed.
    files = dict.fromkeys(KERNEL_NEEDS, "empty.zip")
    files |= {"ipython": "libraries.zip", "boardlab": f"boardlab-{stamp}.zip"}
    lock = {
        "info": json.loads((python / "about.json").read_bytes()),
        "packages": {name: _locked(name, python / file) for name, file in files.items()},
    }
    (python / f"lock-{stamp}.json").write_text(json.dumps(lock), encoding="utf-8")
    built = json.loads((lite / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    kernel = {
        "pyodideUrl": "./python/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"lockFileURL": f"./python/lock-{stamp}.json", "packages": list(files)},
    }
    settings = {name: value for name, value in built.items() if name != "fileTypes"} | {
        "settingsUrl": "./build/schemas",
        "themesUrl": "build/themes",
        "exposeAppInBrowser": True,
        "enableMemoryStorage": True,  # JupyterLite's own files and settings. Games are kept by store.js.
        **{
            f"{kind}StorageDrivers": ["memoryStorageDriver"]
            for kind in ("contents", "settings", "workspaces")
        },
        "disabledExtensions": DISABLED,
        "litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel},
    }
    return {"folder": lite.relative_to(site).as_posix(), "settings": settings}


def _locked(name: str, file: Path) -> dict[str, Any]:
    return {
        "name": name,
        "version": "0",
        "file_name": file.name,
        "sha256": sha256(file.read_bytes()).hexdigest(),
        "imports": [],
        "depends": [],
        "install_dir": "site",
        "package_type": "package",
        "unvendored_tests": False,
    }
