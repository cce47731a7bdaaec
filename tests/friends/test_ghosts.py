"""A device that is shut out leaves no seat behind, whenever it sat down."""

from itertools import count

import pytest

from tests.guest import Guest
from tests.racing import race
from tests.visitor import Visitor
from webapp.friends import updates


def unlinking(guest):
    other = Visitor(guest.app).join(guest.code())
    form = other.open("/devices").form("[value=unlink]")
    return lambda: other.post(*form)


def deleting(guest):
    copy = Visitor(guest.app, guest.cookie)
    form = copy.open("/history/delete").form(".danger")
    return lambda: copy.post(*form)


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("shutting_out", [unlinking, deleting])
@pytest.mark.parametrize("order", [1, -1])
def test_sitting_down_while_being_shut_out(either_app, shutting_out, order):
    for pause_after in count(1):
        ann = Guest(either_app).host("Ann")  # a browser that has started afresh keeps its seat
        bo = ann.invite()
        bo.open("/high-low")
        shut_out, device = shutting_out(bo), bo.session["device"]
        form = bo.look().form("[value=sit]", name="Bo")
        both = [lambda bo=bo, form=form: bo.post(*form), shut_out][::order]
        if not race(either_app, *both, pause_after):
            break
        assert device not in updates.load(ann.store, ann.address.rpartition("/")[2]).members
    assert pause_after > 5


def test_a_copy_of_the_cookie_does_not_outlive_a_history_that_was_never_linked(either_app):
    ann = Visitor(either_app)
    ann.open("/blackjack")
    ann.play_rounds(2)
    copy, device = Visitor(either_app, ann.cookie), ann.session["device"]
    deleting(ann)()
    page = copy.open("/blackjack")
    assert "starts again" in page.text(".note") and page.chips == [1000]
    assert copy.session["device"] != device
