"""Python for the browser: Pyodide, the libraries and boardlab, as bytecode. The slow parts are cached."""

import io
import tarfile
import zipfile
from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from boardlab.classroom.site import fetching, packing
from boardlab.files.disk import write_whole, zipped

STATIC = Path(__file__).with_name("static")
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("boardlab", appauthor=False)


def runtime_files(
    replaced: Mapping[Path, bytes], catalogs: Mapping[str, bytes], say: Callable[[str], None]
) -> dict[str, bytes]:
    """All that the worker loads, by name. `replaced` gives other content to some of boardlab's own files."""
    downloads = cache_folder() / "downloads"
    say("Preparing Python for the browser. The first build fetches and compiles it.")
    with tarfile.open(fetching.fetch_pyodide(downloads)) as archive:
        members = ((Path(member.name).name, archive.extractfile(member)) for member in archive)
        pyodide = {name: content.read() for name, content in members if content}
    own = {name: replaced.get(path) or path.read_bytes() for name, path in packing.own_package().items()}
    # An edition is added after compiling, so that a new one needs no Node.js.
    data = {name: own.pop(name) for name in list(own) if not name.endswith(".py")}
    with zipfile.ZipFile(io.BytesIO(_compiled(zipped(own), pyodide))) as code:
        package = zipped({name: code.read(name) for name in code.namelist()} | data | dict(catalogs))
    return {name: pyodide[name] for name in PYODIDE_FILES} | {
        "python_stdlib.zip": _compiled(pyodide["python_stdlib.zip"], pyodide),
        "libraries.zip": _compiled(zipped(packing.libraries(fetching.fetch_wheels(downloads))), pyodide),
        "boardlab.zip": package,
        "worker.js": (STATIC / "worker.js").read_bytes(),
    }


def _compiled(archive: bytes, pyodide: Mapping[str, bytes]) -> bytes:
    script = (STATIC / "compile.mjs").read_bytes()
    cached = cache_folder() / "compiled" / sha256(fetching.PYODIDE.encode() + script + archive).hexdigest()
    if not cached.exists():
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            for name, content in {**pyodide, "compile.mjs": script, "source.zip": archive}.items():
                Path(scratch, name).write_bytes(content)
            failure = "Node.js could not compile the libraries. It must be version 20 or later."
            fetching.run([fetching.from_node("node"), "compile.mjs", "source.zip"], Path(scratch), failure)
            write_whole(cached, Path(scratch, "source.zip").read_bytes())
    return cached.read_bytes()
