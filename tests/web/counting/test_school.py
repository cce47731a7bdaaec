"""The counting school, /indices, and the trainer's deck of indices."""

import time
from math import floor

import pytest

from tests.visitor import Visitor
from webapp.training.counting.drills import DRILLS

TAGS = dict.fromkeys("23456", 1) | dict.fromkeys("789", 0) | dict.fromkeys("TJQKA", -1)
WITH_TASKS = [slug for slug in DRILLS if slug != "indices"]


def right_answer(page, slug, ramp=(10, 20, 40, 60, 80)):
    """Work out the answer from what the page shows."""
    if slug == "tray":
        return round(int(page.values("data-discards")[0]) / 26) / 2
    if running := page.values("data-running"):
        count = floor(int(running[0]) / float(page.values("data-decks-left")[0]))
        return ramp[min(max(count, 0), len(ramp) - 1)] if slug == "betting" else count
    return sum(TAGS[code[0]] for code in page.cards(".task").split() if code != "back")


def answer(visitor, slug, is_right=True, **more):
    right = f"{right_answer(visitor.page, slug, **more):g}"
    move = right if is_right else min(visitor.page.moves - {right})
    return visitor.press(f"[name=move][value='{move}']")


def run(visitor, slug, misses=0, before_last=lambda: None, **fields):
    visitor.open(f"/count/{slug}")
    visitor.play("start", **fields)
    for number in range(DRILLS[slug].length):
        if number == DRILLS[slug].length - 1:
            before_last()
        answer(visitor, slug, number >= misses)
        if "next" in visitor.page.moves:
            visitor.play("next")
    return visitor.page


def passed(visitor):
    return visitor.open("/count").values("data-lesson", "[data-done]")


@pytest.mark.parametrize("slug", WITH_TASKS)
def test_a_drill_is_passed_at_its_mark_and_not_below(visitor, slug):
    spare = DRILLS[slug].length - DRILLS[slug].pass_mark
    assert run(visitor, slug, spare + 1).values("data-passed") == ["no"]
    assert (len(visitor.page.all(".grade.blunder")), passed(visitor)) == (spare + 1, [])
    assert run(visitor, slug, spare).values("data-passed") == ["yes"]
    assert passed(visitor) == [slug]


@pytest.mark.parametrize("speed", ["own", "casino"])
def test_a_wrong_count_is_replayed_card_by_card(visitor, speed):
    visitor.open("/count/countdown")
    page = visitor.play("start", speed=speed)
    cards = [code for code in page.cards(".task").split() if code != "back"]
    assert (len(set(cards)), bool(page.one(".flash"))) == (47, speed != "own")
    page = answer(visitor, "countdown", is_right=False)
    counts = [int(b.text.removeprefix("makes ").replace("−", "-")) for b in page.all(".task li b")]
    assert page.cards(".task").split() == cards
    assert counts == [sum(TAGS[code[0]] for code in cards[: n + 1]) for n in range(47)]
    assert visitor.open("/count/countdown").values("value", "[selected]") == [speed]


def test_a_second_tap_or_a_made_up_answer_changes_nothing(visitor):
    visitor.open("/count/values")
    path, form = visitor.play("start").form("[name=move][value='0']")
    assert "not allowed" in visitor.post(path, form | {"move": "7"}).alert
    first, second = visitor.post(path, form), visitor.post(path, form)
    assert first.step == second.step and "already answered" in second.text(".note")
    assert visitor.open("/count/pairs/drill").moves == {"start"}
    assert {visitor.open(p).status for p in ("/count/x", "/count/indices/drill")} == {404}


def test_the_betting_drill_uses_the_saved_ramp(visitor):
    visitor.open("/preferences")
    visitor.press("main .primary", ramp="0 5 5 25")
    visitor.open("/count/betting")
    assert visitor.play("start").moves == {"0", "5", "25"}
    for _ in range(10):
        answer(visitor, "betting", ramp=(0, 5, 5, 25))
    assert visitor.page.text(".headline").startswith("10 of 10")


def test_bests_keep_the_quickest_survive_a_merge_and_go_with_a_delete(either_app, clock):
    def takes(visitor, slug, seconds):
        start = clock(0)
        return run(visitor, slug, before_last=lambda: clock(time.time() - start + seconds))

    laptop, phone = Visitor(either_app), Visitor(either_app)
    assert "2 of 2 in 50.0 s Passed. Personal best" in takes(laptop, "countdown", 50).text()
    assert "Your best is 2 of 2 in 50.0 s" in takes(laptop, "countdown", 70).text()
    takes(phone, "countdown", 40)
    takes(phone, "tray", 30)
    phone.join(laptop.code())
    assert passed(laptop) == ["countdown", "tray"]
    assert "2 of 2 in 40.0 s" in laptop.page.text()
    laptop.open("/history/delete")
    laptop.press("main .danger")
    assert passed(laptop) == passed(phone) == []


def plays_at(visitor, **rules):
    return [play.attrs for play in visitor.open("/indices", **rules).all("[data-index]")]


def test_the_indices_follow_the_rules_asked_or_the_tables(visitor):
    usual, kinds = plays_at(visitor), ("data-row", "data-up", "data-move", "data-instead")
    listed = [tuple(play[kind] for kind in kinds) for play in usual]
    assert listed[0] == ("insurance", "A", "insure", "decline") and len(set(listed)) == len(listed)
    assert {("hard-15", "T", move, "hit") for move in ("stand", "surrender")} < set(listed)
    assert all(-6.5 <= float(play["data-index"]) < 10.5 for play in usual)
    assert len(visitor.page.one(".plays").select("[data-index]")) == 20
    visitor.sit_down("Ann", decks="2", surrender="none")
    assert plays_at(visitor) == plays_at(Visitor(visitor.app), decks="2", surrender="none") != usual
    assert "surrender" not in visitor.page.values("data-move")
    assert "no choice for decks" in visitor.open("/indices", decks="7").alert


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("rules", [{"decks": "6"}, {"decks": "1", "soft17": "hit"}])
def test_the_indices_deck_asks_near_each_index_and_marks_by_it(visitor, rules):
    top, asked = plays_at(visitor, **rules)[:20], set()
    visitor.open("/train", deck="indices", **rules)
    for _ in range(2 * DRILLS["indices"].length):
        question, moves = visitor.page.one("[data-question]"), visitor.page.moves
        count = float(question["data-true-count"])
        plays = [
            play
            for play in top
            if (play["data-row"], play["data-up"]) == (question["data-row"], question["data-up"])
            and {play["data-move"], play["data-instead"]} <= moves
            and abs(count - float(play["data-index"])) <= 2
        ]
        play = min(plays, key=lambda play: "surrender" not in play.values())
        move = play["data-move" if count >= float(play["data-index"]) else "data-instead"]
        asked.add((play["data-row"], play["data-up"], move))
        assert visitor.play(move).values("data-correct") == ["yes"]
        if "next" in visitor.page.moves:
            visitor.play("next")
    assert len(asked) > 30 and ("insurance", "A", "insure") in asked
    assert passed(visitor) == ["indices"]


def test_a_wrong_index_play_is_named(visitor):
    visitor.open("/train", deck="indices")
    while "next" not in visitor.page.moves:
        visitor.play(min(visitor.page.moves))
    assert "; below that, " in visitor.page.text("[data-correct=no]")
