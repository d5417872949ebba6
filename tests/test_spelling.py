"""What students and teachers read is in American English. Keys and arguments keep their spelling."""

import ast
import json
import re
from pathlib import Path

import pytest

import boardlab as bl

ROOT = Path(__file__).parents[1]
BRITISH = re.compile(
    r"""(?ix) \b(?: (?:col|fav|neighb|behavi|lab|hon|hum|flav)our\w* | programmes? | practis(?:e|ed|es|ing)
    | (?:cent|met|millimet|theat)red?s? | licence | defence | offence | cheques? | grey | maths | whilst
    | learnt | (?:mis)?spelt | sceptic\w* | \w*(?:labell|modell|travell|cancell)(?:ed|ing) | dear(?:er|est)
    | (?:organ|recogn|real|summar|apolog|critic|subsid)is(?:e|ed|es|ing|ation) | untick\w* | tick\ box
    | full\ marks | stands?\ for\ election | stand(?:s|ing)?\ as\ a\ candidate )\b"""
)
CODE = re.compile(
    r"```.*?```|`[^`\n]*`|\{[{%].*?[%}]\}|\{[^{}\s]*\}|\b\w+ ?=[ \"].*?(?=[,\"]|$)", re.DOTALL | re.MULTILINE
)


def in_python(code):
    """A text with no space in it is a key."""
    texts = (node.value for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Constant))
    return [text for text in texts if isinstance(text, str) and " " in text.strip()]


def prose(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(text)["cells"]]
        return [part for kind, it in cells for part in (in_python(it) if kind == "code" else [it])]
    if path.suffix == ".toml":
        return re.findall(r'#.*|"[^"\n]* [^"\n]*"|^[^=\n[]+$', text, re.MULTILINE)
    return in_python(text) if path.suffix == ".py" else [text]


def british_in(texts):
    return [word for text in texts for word in BRITISH.findall(CODE.sub("", text))]


@pytest.mark.slow
@pytest.mark.parametrize("folder", ["boardlab", "docs", "lessons", "notebooks"])
def test_no_british_spelling_reaches_a_reader(folder):
    assert british_in(["Practise the `colour` programme"]) == ["Practise", "programme"]
    kinds = (".py", ".toml", ".html", ".md", ".ipynb")
    paths = [path for path in [*(ROOT / folder).rglob("*"), ROOT / "README.md"] if path.suffix in kinds]
    assert {path.name: found for path in paths if (found := british_in(prose(path)))} == {}


def test_an_edition_takes_a_key_in_either_spelling_but_not_in_both(tmp_path):
    def bought(edition):
        return bl.start("yes_we_can", ["Ana"], edition=edition).box.edition.national_debt[0].programme

    standard = (ROOT / "boardlab/games/yes_we_can/edition.toml").read_text(encoding="utf-8")
    american = tmp_path / "american.toml"
    american.write_text(
        re.sub(r"\bcolour =", "color =", standard.replace("programme =", "program =")), "utf-8"
    )
    assert bought(american) == bought(None)
    key = bl.start("yes_we_can", ["Ana"]).box.edition.national_debt[0].key
    for spelling in ("program", "programme"):
        assert bought({"national_debt": {key: {spelling: "A moon base"}}}) == "A moon base"
    american.write_text(standard.replace("programme =", 'program = "Twice"\nprogramme ='), "utf-8")
    with pytest.raises(bl.BoardlabError, match="program"):
        bought(american)
