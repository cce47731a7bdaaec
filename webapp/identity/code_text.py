"""One-time codes and recovery keys, as they are written and typed. See docs/devices.md."""

import re
import secrets
from hashlib import sha256
from textwrap import wrap

from webapp.model.errors import Unreadable, quoted
from webapp.model.reading.text import plain
from webapp.words import _

ALPHABET = "23456789ACDEFHJKMNPRTVWXY"
CODE_LENGTH, KEY_LENGTH, GROUP = 10, 30, 5
LONGEST_TEXT = 1000
# These Latin and Cyrillic letters look like one of the alphabet, and so are read as it.
_MISTAKEN_FOR = str.maketrans("ZSGBUАВСЕНКМРТУХ", "2568VA8CEHKMPTYX")
_SEPARATORS = re.compile(r"[\W_]")
# This finds a code among other words, as in its link or in the saved file.
_AS_WRITTEN = re.compile(r"(?<![\w-])(?:[A-Z2-9]{5}-){1,5}[A-Z2-9]{5}(?![\w-])")


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for __ in range(length))


def written(code: str) -> str:
    return "-".join(wrap(code, GROUP))


def digest(code: str) -> str:
    """Hash a code without the secret key, so that a recovery key still works if that is lost."""
    return sha256(code.encode()).hexdigest()


def read_code(typed: str) -> str:
    if len(typed) > LONGEST_TEXT:
        raise Unreadable(_("That is far too long for a code or a recovery key."))
    text = plain(typed)
    code = _SEPARATORS.sub("", text).upper()
    if len(code) not in (CODE_LENGTH, KEY_LENGTH) and (found := _AS_WRITTEN.findall(text)):
        code = found[-1].replace("-", "")
    code = code.translate(_MISTAKEN_FOR)
    if not code:
        raise Unreadable(_("Type the code from your other device, or your recovery key."))
    if len(code) not in (CODE_LENGTH, KEY_LENGTH):
        raise Unreadable(
            _(
                "A code has %(code_length)s letters and digits, and a recovery key "
                "%(key_length)s. This has %(count)s.",
                code_length=CODE_LENGTH,
                key_length=KEY_LENGTH,
                count=len(code),
            )
        )
    for place, character in enumerate(code, 1):
        if character not in ALPHABET:
            raise Unreadable(
                _(
                    "No code or key has %(typed)s. Check character %(place)s.",
                    typed=quoted(character),
                    place=place,
                )
            )
    return code
