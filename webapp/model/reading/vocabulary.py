"""Words typed in the language in use, turned into the English ones that the readers know."""

import re
from contextvars import Context
from functools import lru_cache

from webapp.words import LANGUAGE, Language, Message

_WIDE_MARKS = str.maketrans("、。", ",.")
_LETTER = "[a-zà-ÿ]"  # other scripts put no space between words
Vocabulary = tuple[Message, ...]  # a translation may list several spellings, parted by "|"


def in_english(text: str, vocabulary: Vocabulary) -> str:
    text = text.translate(_WIDE_MARKS)
    pattern, meanings = _phrases(LANGUAGE.get(), vocabulary)
    if not meanings:
        return text

    def meaning(found: re.Match[str]) -> str:
        space = "" if text.startswith(".", found.end()) else " "
        return f" {meanings.get(_key(found[0]), found[0])}{space}"

    return re.sub(" +", " ", pattern.sub(meaning, text)).strip(" ")


@lru_cache
def _phrases(_: Language, vocabulary: Vocabulary) -> tuple[re.Pattern[str], dict[str, str]]:
    english = {
        phrase: Context().run(str, message)  # an empty context is in English
        for message in vocabulary
        for phrase in str(message).lower().split("|")
    }
    own = [phrase for phrase, meaning in english.items() if phrase != meaning.lower()]
    longest_first = sorted(own, key=len, reverse=True)
    pattern = re.compile("|".join(map(_whole, longest_first)), re.IGNORECASE)
    return pattern, {_key(phrase): english[phrase] for phrase in own}


def _whole(phrase: str) -> str:
    """Match the phrase with or without its spaces, but never part of a word or a number."""
    pattern = " ?".join(map(re.escape, re.findall(rf"\d+|{_LETTER}+|\S", phrase)))
    for kind in (_LETTER, r"\d"):
        pattern = f"(?<!{kind})" * bool(re.match(kind, phrase[0])) + pattern
        pattern += f"(?!{kind})" * bool(re.match(kind, phrase[-1]))
    return pattern


def _key(phrase: str) -> str:
    return phrase.lower().replace(" ", "")
