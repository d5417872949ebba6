"""Finds English that is left on a page in Spanish."""

import re
from functools import cache
from html.parser import HTMLParser

import catalogs

# English words that a message might lack, had nobody marked its sentence for translation.
COMMON = "the and of you your is are was with to for this that it in on from at by or not what who turn round"
SPOKEN = ("aria-label", "title", "placeholder", "alt")


def words_of(text):
    return set(re.findall(r"[^\W\d_]{2,}", re.sub(r"\{[^{}]*\}", " ", text).casefold()))


@cache
def _vocabulary():
    """Words of the messages that no translation uses."""
    english, spanish = set(), set()
    for name in catalogs.NAMES:
        for message in catalogs.read("es", name):
            if message.id:
                english |= words_of(" ".join(catalogs._forms(message.id)))
                spanish |= words_of(" ".join(catalogs._forms(message.string)))
    return english - spanish | set(COMMON.split())


class _Texts(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts, self.is_code = [], False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.is_code = tag in ("script", "style", "code", "pre")
        self.texts += [value for name, value in attributes if name in SPOKEN and value]

    def handle_endtag(self, tag):
        self.is_code = False

    def handle_data(self, text):
        if not self.is_code and text.strip():
            self.texts.append(text.strip())


def english_in(html, allowed=()):
    """The texts that have an English word in them, but for `allowed` phrases such as names and titles."""
    english = _vocabulary()
    found = []
    for text in _Texts(html).texts:
        rest = text
        for phrase in (*allowed, "Yes We Can?"):
            rest = rest.replace(phrase, " ")
        if words := words_of(rest) & english:
            found.append(f"{text[:200]} {sorted(words)}")
    return sorted(set(found))
