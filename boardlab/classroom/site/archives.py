"""The Python that a browser downloads, as zip files that hold only what a table needs."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import boardlab

UNUSED = re.compile(
    r"""
      .*/tests?/ | .*\.pyi$ | .*/RECORD$ | [^/]+\.data/ | .*/(lab|nb)extension/
    | IPython/testing/plugin/ | narwhals/_(dask|duckdb|ibis|spark_like)/
    | pygments/lexers/(?!(__init__|_mapping|python)\.py)
    # The page draws the chart with plotly.js. Python only writes its JSON, and names the class Figure.
    | plotly/(express|figure_factory|matplotlylib|package_data|validators)/
    | plotly/graph_objs/(?!(__init__|_figure)\.py)
    """,
    re.VERBOSE,
)


def zipped(files: Mapping[str, bytes]) -> bytes:
    """The same files give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def libraries(wheels: Iterable[Path]) -> bytes:
    return zipped({name: content for wheel in wheels for name, content in _used_in(wheel.read_bytes())})


def _used_in(wheel: bytes) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
        for name in archive.namelist():
            if name.endswith(".whl"):  # The kernel's Python side comes inside its extension.
                if "widgetsnbextension" not in name:
                    yield from _used_in(archive.read(name))
            elif not UNUSED.match(name) and not name.endswith("/"):
                yield name, archive.read(name)


def own_package(replaced: Mapping[Path, bytes]) -> bytes:
    """boardlab as it is installed here. Lessons stay behind, since they hold the answer keys."""
    package = Path(boardlab.__file__).resolve().parent
    files = {}
    for path in package.rglob("*"):
        parts = path.relative_to(package).parts
        hidden = any(part.startswith(".") or part == "__pycache__" for part in parts)
        if path.is_file() and not hidden and parts[0] not in ("lessons", "notebooks"):
            files["/".join(["boardlab", *parts])] = replaced.get(path) or path.read_bytes()
    return zipped(files)
