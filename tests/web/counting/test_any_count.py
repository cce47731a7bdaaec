"""Follow the choice of a count through the school, the table, and what is stored."""

import json

import pytest

from tests.guest import Guest
from tests.mover import Mover
from tests.visitor import Visitor
from tests.web.counting.test_counting_table import prefer
from webapp.coach.counting.systems import SYSTEMS
from webapp.identity.preferences import known
from webapp.tables import checks

OWN_TAGS = "-4 0.5 2 3.5 4 2 1 0 -1.5 -2"
TAGS = {name: system.tags for name, system in SYSTEMS.items()}
TAGS["own"] = tuple(map(float, OWN_TAGS.split()))


def choose(visitor, name):
    page = prefer(visitor, system=name, tags=OWN_TAGS if name == "own" else "")
    assert not page.alert


def count_of(name, cards):
    return sum(
        TAGS[name][min("A23456789TJQK".index(code[0]), 9)]
        for code in cards.split()
        if code != "back"
    )


def answer_by_the_tags(visitor, name, slug):
    visitor.open(f"/count/{slug}")
    visitor.play("start")
    while visitor.page.has("[data-task]"):
        assert len(visitor.page.moves) <= 11
        right = count_of(name, visitor.page.cards(".task"))
        visitor.press(f"[name=move][value='{right:g}']")
    return visitor.page.values("data-passed")


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("name", TAGS)
def test_the_drills_go_by_the_chosen_tags(visitor, name):
    choose(visitor, name)
    for slug in ("values", "pairs", "countdown"):
        assert answer_by_the_tags(visitor, name, slug) == ["yes"]
    assert visitor.open("/count").values("data-lesson", "[data-done]") == [
        "values",
        "pairs",
        "countdown",
    ]


def test_bests_and_runs_belong_to_their_count(visitor):
    answer_by_the_tags(visitor, "hi-lo", "values")
    visitor.open("/count/pairs")
    visitor.play("start")
    choose(visitor, "zen")
    assert not visitor.open("/count").has("[data-done]")
    assert "start" in visitor.open("/count/pairs/drill").moves
    assert "4 to 6: +2" in visitor.open("/count/values").text()
    choose(visitor, "hi-lo")
    assert visitor.open("/count").values("data-lesson", "[data-done]") == ["values"]
    assert visitor.open("/count/pairs/drill").has("[data-task]")


def test_ko_skips_the_true_count_and_bets_by_the_running_count(visitor):
    choose(visitor, "ko")
    lessons = ["values", "pairs", "countdown", "indices", "betting"]
    assert visitor.open("/count").values("data-lesson") == lessons
    assert visitor.open("/count/true-count").values("data-lesson") == lessons
    assert "−20 for six" in visitor.open("/count/countdown").text()
    prefer(visitor, ramp="10 20 50", ramp_from="-2")
    visitor.open("/count/betting")
    page = visitor.play("start")
    while page.has("[data-task]"):
        assert not page.has("[data-decks-left]")
        bet = (10, 20, 50)[min(max(int(page.values("data-running")[0]) + 2, 0), 2)]
        page = visitor.press(f"[name=move][value='{bet}']")
    assert page.values("data-passed") == ["yes"]
    for path in (
        *(f"/count/{slug}" for slug in lessons),
        "/indices",
        "/train?deck=indices",
        "/lab",
    ):
        assert "true count" not in visitor.open(path).text().lower(), path


@pytest.mark.sampled(every=2)
@pytest.mark.parametrize("name", TAGS)
def test_the_table_shows_checks_and_stores_the_chosen_count(either_app, rig, monkeypatch, name):
    monkeypatch.setattr(checks, "ONE_IN", 1)
    rig("2H TC 9S 7D 5H")
    visitor = Visitor(either_app)
    choose(visitor, name)
    visitor.sit_down("Ann", decks="2", checks="on")
    running = count_of(name, visitor.play("deal hit stand").cards())
    running += {"ko": -4, "own": 2}.get(name, 0)  # where two decks start
    assert visitor.play("check", running=f"{running:g}").values("data-check-correct") == ["yes"]
    assert f"Running count {running:+g}".replace("-", "−") in visitor.press("#count").text(".count")
    assert visitor.page.text(".count").count("True count") == (name not in ("ko", "own"))
    export = visitor.export()
    key = {"hi-lo": None, "own": f"own {OWN_TAGS}"}.get(name, name)
    assert export["rounds"][0]["seats"][0].get("system") == export["checks"][0].get("system") == key
    assert export["checks"][0]["said"] == running


@pytest.mark.parametrize("coach", ["review", "off"])
def test_a_round_stays_judged_by_the_count_that_it_was_dealt_under(visitor, rig, coach):
    rig("TH TC 6S 9D")
    prefer(visitor, system="ko", standard="index", coach=coach)
    visitor.sit_down("Ann", surrender="none")
    visitor.play("deal")
    choose(visitor, "hi-lo")
    visitor.open("/blackjack")
    visitor.play("stand")
    said = visitor.open(f"/history/{visitor.rounds()[0]}").text()
    assert "Wrong" in said and "by KO it is −21" in said


def test_a_friend_is_judged_by_their_own_count(make_app):
    ann = Guest(make_app())
    bo = ann.host("Ann").invite("Bo")
    choose(bo, "zen")
    ann.do("start")
    for guest in (ann, bo):
        guest.do("bet")
    while not ann.export()["rounds"]:
        for guest in (ann, bo):
            if moves := guest.look().moves & {"stand", "decline"}:
                guest.do(min(moves))
    assert [seat.get("system") for seat in ann.export()["rounds"][0]["seats"]] == [None, "zen"]


def test_a_ramp_stays_with_its_count_until_it_is_changed_or_kept(visitor):
    def is_checked():
        visitor.open("/blackjack")
        return visitor.play_rounds(1).has("[data-bet-correct]")

    prefer(visitor, ramp="10 20 40")
    assert "made for Hi-Lo" in prefer(visitor, system="ko").text("#other-ramp") and not is_checked()
    assert not prefer(visitor, system="hi-lo").has("#other-ramp") and is_checked()
    prefer(visitor, system="zen")
    assert not prefer(visitor, keep_ramp="yes").has("#other-ramp") and is_checked()
    assert not prefer(visitor, system="ko", ramp_from="-4").has("#other-ramp") and is_checked()


def test_linking_never_mixes_two_ramps(app):
    laptop, phone = Visitor(app), Visitor(app)
    prefer(laptop, ramp="10 20")
    prefer(phone, system="ko", ramp="5 50", ramp_from="-4")
    phone.open("/blackjack")
    phone.play_rounds(1)
    phone.join(laptop.code()).open("/preferences")
    assert phone.session["preferences"] == {"system": "ko", "ramp": "10 20"}


def test_a_ramp_can_play_at_0_and_sit_out_below(visitor):
    page = prefer(visitor, ramp="-1: 0, 0: 10, +1: 20")
    assert page.values("value", "#ramp_from") == ["-1"]
    visitor.sit_down("Ann", decks="1", computers="1", cards="TH KH QH JH KS QS")
    assert visitor.play_rounds(1, bet_1="10").values("data-bet-correct") == ["yes"]
    assert "your ramp sits out" in visitor.play_rounds(1, bet_1="10").text()


@pytest.mark.parametrize(
    ("typed", "field", "cause"),
    [({"system": "own"}, "tags", "needs ten tags"),
     ({"system": "own", "tags": "1 2"}, "tags", "These are 2"),
     ({"system": "own", "tags": "<b> 1"}, "tags", "'<b>' is not a tag"),
     ({"ramp": "10 20", "ramp_from": "-9"}, "ramp_from", "from −8 to +12"),
     ({"ramp": "10 20", "ramp_from": "1.5"}, "ramp_from", "whole number")],
)  # fmt: skip
def test_a_refused_preference_keeps_what_was_typed_and_saves_nothing(visitor, typed, field, cause):
    page = prefer(visitor, coach="off", **typed)
    assert cause in page.alert and page.values("name", "[aria-invalid]") == [field]
    assert page.values("value", f"#{field}") == [typed.get(field, "")]
    assert "preferences" not in visitor.session


def test_the_indices_and_their_deck_follow_the_preference_or_the_address(visitor):
    def insurance(**asked):
        return float(
            visitor.open("/indices", **asked).values("data-index", "[data-row=insurance]")[0]
        )

    choose(visitor, "zen")
    assert (insurance(), insurance(system="hi-lo")) == (4.9, 3.0)
    assert insurance(system="own", tags="-2,2,2,2,2,2,0,0,0,-2") == 6.0
    page = visitor.open(visitor.page.values("href", "[href^='/train']")[-1])
    assert "your own count" in page.text()
    assert "of Zen" in visitor.open("/train", deck="indices").text()
    assert "needs ten tags" in visitor.open("/indices", system="own").alert
    assert "no choice for system" in visitor.open("/indices", system="red-7").alert


def test_all_that_is_stored_of_a_count_is_imported(make_app, tmp_path, monkeypatch):
    monkeypatch.setattr(checks, "ONE_IN", 1)
    visitor = Mover(make_app())
    prefer(visitor, system="own", tags=OWN_TAGS, ramp="0 10", ramp_from="-3", checks="on")
    answer_by_the_tags(visitor, "own", "countdown")
    visitor.play(min(visitor.open("/train", deck="indices").moves))
    visitor.blackjack(1)
    visitor.play("check", running="2½")
    elsewhere, sent = Mover(make_app(f"sqlite:///{tmp_path}/elsewhere")), visitor.export()
    assert (
        "does not hold"
        in elsewhere.send(
            json.dumps(sent).replace('"system": "own -4', '"system": "own -9').encode()
        ).alert
    )
    elsewhere.bring(sent)
    arrived = elsewhere.export()
    assert list(sent["bests"]) == [f"countdown by own {OWN_TAGS}"]
    assert all(arrived[part] == sent[part] for part in ("bests", "preferences", "checks"))
    assert arrived["training"]["memories"] == sent["training"]["memories"]


@pytest.mark.parametrize(
    "choices",
    [{"system": "own"}, {"system": "own", "tags": "1 1"}, {"tags": "nan " * 9 + "nan"},
     {"ramp": "10", "ramp_for": "red-7"}, {"ramp": "10", "ramp_from": "99"},
     {"ramp": "10", "ramp_from": "x"}],
)  # fmt: skip
def test_a_files_preferences_that_could_not_have_been_saved_are_left_out(choices):
    assert known(choices) == {}
