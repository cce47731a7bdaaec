"""Whatever is read from free text is said back, once."""

import pytest

from tests.guest import Guest

PASTED = "6D,H17,DAS,5/6"


@pytest.mark.parametrize(
    "paste",
    [
        lambda guest: guest.sit_down("Ann", pasted=PASTED),
        lambda guest: guest.host("Ann", pasted=PASTED),
        lambda guest: guest.open("/strategy", pasted=PASTED),
        lambda guest: guest.open("/trip", written=PASTED),
    ],
)
def test_rules(app, paste):
    guest = Guest(app)
    paste(guest)
    for words in ("6 decks", "hits soft 17", "also after a split", "No surrender", "83% of"):
        assert words in guest.page.text("#read-as")
    assert not guest.open("/strategy").has("#read-as")


def test_a_ramp(visitor):
    visitor.open("/preferences")
    page = visitor.press("main .primary", ramp="TC 1 or less: $20, TC 2: $40")
    assert page.text("#read-as").endswith("20 at 0 or less, 20 at +1, 40 from +2.")
    assert not visitor.press("main .primary").has("#read-as")


def test_a_time(visitor):
    assert visitor.open("/trip", hours="2h30", cash="300,-").values("value", "#hours") == ["2.5"]


def test_a_saved_ramp_that_looks_like_two_columns_is_saved_again(visitor):
    visitor.open("/preferences")
    visitor.press("main .primary", **{f"ramp-{n}": bet for n, bet in enumerate("1324")})
    page = visitor.press("main .primary", pace="slow")
    assert not page.alert and page.values("value", "#ramp") == ["1 3 2 4"]
