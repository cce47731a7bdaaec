"""Every language has every message of today's source, with the same blanks and markup."""

import re

import pytest
from babel.messages import Catalog
from babel.messages.pofile import read_po

from tests.web.rendering.test_words import extracted
from webapp.web.rendering.files import CATALOGUES
from webapp.words import LOCALES

TRANSLATED = [code for code in LOCALES if code != "en"]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def parts(text, is_plural):
    """A form for one may spell its number out."""
    return set(re.findall(r"%\(\w+\)s|<[^>]*>", text)) - ({"%(num)s"} if is_plural else set())


def faults(messages, catalogue):
    own = {(each.context, each.id): each for each in catalogue if each.id}
    for source in messages:
        found = own.pop((source.context, source.id), None)
        if not found or found.fuzzy or not all(forms(found.string)):
            yield "missing", source.id
            continue
        wanted = parts(forms(source.id)[-1], source.pluralizable)
        for text in forms(found.string):
            rest = re.sub(r"%%|%\(\w+\)s|<[^>]*>", "", text)
            # A message may stand in an attribute, which a straight quotation mark would end.
            if parts(text, source.pluralizable) != wanted or re.search(r'[%<>"]', rest):
                yield "differs", source.id
    yield from (("stale", each.id) for each in [*own.values(), *catalogue.obsolete.values()])


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_translation_is_missing_stale_or_has_other_blanks(code, tmp_path_factory):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        assert list(faults(extracted(tmp_path_factory.getbasetemp()), read_po(file))) == []


def test_each_kind_of_fault_is_noticed():
    source, german = Catalog(), Catalog("de")
    for sentence in ("New", "Unsure", "%(name)s wins.", "<b>Hit</b>", "5%%"):
        source.add(sentence)
    german.add("Unsure", "Unsicher", flags=["fuzzy"])
    for pair in {
        "%(name)s wins.": "%(wer)s",
        "<b>Hit</b>": "Zieh",
        "5%%": "5 %",
        "Old": "Alt",
    }.items():
        german.add(*pair)
    kinds = [kind for kind, _ in faults([each for each in source if each.id], german)]
    assert kinds == ["missing", "missing", "differs", "differs", "differs", "stale"]
