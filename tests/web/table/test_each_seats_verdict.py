import pytest

from tests.couple import Couple

# Ann stands on 12 after a right hit, or on 9. Ben has 19. The dealer shows a 7.
CARDS = "5H 9S 7C 4D KS TD 3C 9H"


@pytest.fixture(params=["table", "match"])
def two(request, app, rig):
    rig(CARDS)
    two = Couple(app)
    if request.param == "match":
        two.match().play("bet")
    else:
        two.sit_down("Ann", "Ben")
        two.play("deal")
    return two


def test_right_does_not_follow_the_other_players_mistake(two):
    assert two.play("hit").values("data-mark") == ["yes"]
    assert two.play("stand").values("data-mark") == ["no"]
    ended = two.play("stand")
    for page in (ended, two.open(ended.response.request.path)):
        assert page.values("data-mark") == ["no", "yes"]
        assert page.text(".strip .lines > span").startswith("Ann: Wrong")
        assert page.values("data-correct") == ["yes"]  # the last move's
        assert "Standing cost" in page.text("#review-1") and "Right" in page.text("#review-2")
    assert not two.press("#coach-off").has("[data-mark], [id^=review]")


def test_a_later_right_move_hides_no_mistake(visitor, rig):
    rig("TH 9S 6C 2D KS TD 7C 9H")
    visitor.sit_down("Ann", "Ben")
    page = visitor.play("deal hit stand stand")  # a hit on 12 against 6, then a stand on 19
    assert page.values("data-mark") == ["no", "yes"] and "Hitting cost" in page.text(".earlier")


def test_a_lone_seat_needs_no_mark(visitor):
    visitor.sit_down("Ann", computers="2")
    assert not visitor.play_rounds(3).has("[data-mark]")


def test_a_lost_free_double_says_that_it_was_free(visitor):
    visitor.sit_down("Ann", free_bets="yes", cards="6H TC 5S KD 2C")
    page = visitor.play("deal double")
    assert "You lose 10" in page.message and "The double was free" in page.message
    assert "free" in page.text(".hand .total")
