from math import log2

import pytest

from webapp.identity import code_text
from webapp.identity.code_text import ALPHABET, CODE_LENGTH, KEY_LENGTH, new_code, read_code
from webapp.identity.device_names import device_name, device_title
from webapp.model.errors import Unreadable


@pytest.mark.parametrize(
    "typed",
    [
        *("AC25K-86VXH", "ac25k86vxh", " AC25K 86VXH\n", "A C 2 5 K 8 6 V X H", "AC25K–86VXH."),
        *("ＡＣ２５Ｋ－８６ＶＸＨ", "\ufeffAC25K\xa086VXH", '"AC25K-86VXH"', "AC25K_86VXH"),
        *("ACZSK-BGUXH", "ас25к-86VХН", "http://cards.example:8000/link#AC25K-86VXH"),
        "Here it is: AC25K-86VXH, quick",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_code(typed) == "AC25K86VXH"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" - ", "Type the code"),
        ("AC25K-86VX", "This has 9."),
        ("AC25K-86V0H", "Check character 9."),
        ("A" * 5000, "too long"),
    ],
)
def test_what_is_no_code_is_told_why(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        read_code(typed)


def test_no_two_characters_look_alike():
    for alike in ("0OQD", "1IL", "2Z", "5S", "6G", "8B", "UV"):
        assert len(set(alike) & set(ALPHABET)) <= 1


def test_codes_use_the_whole_alphabet_and_keys_have_128_bits():
    keys = [new_code(KEY_LENGTH) for _ in range(100)]
    assert set("".join(keys)) == set(ALPHABET)
    assert all(read_code(code_text.written(key)) == key for key in keys)
    assert KEY_LENGTH * log2(len(ALPHABET)) >= 128
    assert CODE_LENGTH * log2(len(ALPHABET)) >= 46


@pytest.mark.parametrize(
    ("agent", "name"),
    [
        (
            "Mozilla/5.0 (iPhone; CPU iPhone OS 17_4 like Mac OS X) Version/17.4 Safari/604.1",
            "Safari on iPhone",
        ),
        (
            "Mozilla/5.0 (iPad; CPU OS 17_4 like Mac OS X) CriOS/124.0 Safari/604.1",
            "Chrome on iPad",
        ),
        (
            "Mozilla/5.0 (Linux; Android 10; K) Chrome/124.0 Mobile Safari/537.36",
            "Chrome on Android",
        ),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/124.0 Safari/537.36 Edg/124.0", "Edge on Windows"),
        (
            "Mozilla/5.0 (X11; Linux x86_64; rv:125.0) Gecko/20100101 Firefox/125.0",
            "Firefox on Linux",
        ),
        ("<script>", "A browser"),
    ],
)
def test_a_device_is_named_by_its_browser_and_system(agent, name):
    assert str(device_title(device_name(agent))) == name
