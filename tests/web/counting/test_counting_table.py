"""The blackjack table for a player who counts."""

import json
from random import Random

import pytest

from tests.model.strategies import allowed
from tests.store.rows import row_counts
from tests.visitor import Visitor
from webapp.coach.chart.cells import chart
from webapp.history.verify import verify
from webapp.identity.preferences import PREFERENCES
from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import Rules
from webapp.tables import checks

# One deck. The round uses seven low cards, so the next is bet at +7 * 52 / 45, or +8.
LOW_ROUND = "2H 3C 2S 4D 5H 4C 5D"


def prefer(visitor, **choices):
    visitor.open("/preferences")
    return visitor.press("main .primary", **choices)


def verified(visitor):
    return verify(visitor.client.get("/history.json").data)


@pytest.fixture
def counter(either_app):
    return Visitor(either_app)


@pytest.mark.parametrize(("penetration", "cards"), [("50", 52), ("65", 68), ("83", 87)])
def test_the_shoe_is_dealt_to_its_penetration(visitor, penetration, cards):
    first = visitor.sit_down("Ann", decks="2", penetration=penetration).values("data-commitment")
    discards = [0]
    while visitor.play_rounds(1).values("data-commitment") == first:
        discards += map(int, visitor.page.values("data-discards"))
    last = visitor.export()["rounds"][-1]
    assert discards == sorted(set(discards)) and visitor.page.values("data-discards") == ["0"]
    assert discards[-1] == last["position"] < cards <= last["position"] + len(last["cards"])
    assert visitor.open("/blackjack/setup").text("#penetration [selected]").startswith(penetration)


def test_another_penetration_opens_a_fresh_shoe_and_no_setting_costs_a_chart(visitor):
    visitor.sit_down("Ann")
    visitor.play_rounds(1)
    visitor.open("/strategy")
    charts, shoe = (
        chart._slots.cache_info().currsize,
        visitor.open("/blackjack").values("data-commitment"),
    )
    assert visitor.sit_down("Ann", computers="1").values("data-commitment") == shoe
    assert visitor.sit_down("Ann", penetration="50").values("data-commitment") != shoe
    visitor.play_rounds(2)
    for path in ("/stats", "/train", "/train/progress"):
        visitor.open(path)
    assert chart._slots.cache_info().currsize == charts
    assert "no choice for computers" in visitor.sit_down("Ann", computers="7").alert


def test_computers_play_the_chart_after_the_player_and_the_coach_speaks_of_the_player(counter, rig):
    rig("TH 6S 8H 6C 9H 5S 8D TD 9C KH 2C 7D")
    page = counter.sit_down("Ann", computers="2")
    assert page.values("data-seat", "[data-computer]") == ["2", "3"]
    assert page.values("name", "[name^=bet-]") == ["bet-1"]
    page = counter.play("deal stand")
    assert page.cards("[data-seat='2']") == "6S 5S 9C"
    assert page.cards("[data-seat='3']") == "8H KH 8D 2C 7D"
    assert (
        "Standing is the chart's move"
        in page.text(".verdict")
        == counter.open("/blackjack").text(".verdict")
    )
    assert "You " in page.message and "Computer 1 has 6 of spades" in page.message
    stats = counter.open("/stats")
    assert stats.values("data-player") == ["Ann"] and not stats.has(".rivalry")
    assert "1 of 1" in stats.text("#skill")
    [round_id] = counter.rounds()
    assert len(counter.open(f"/history/{round_id}").all(".decision")) == 1
    frames = [counter.open(f"/history/{round_id}", move=move).message for move in range(6)]
    assert "Ann stands on 19. Computer 1 to play" in frames[1] and all(frames)


@pytest.mark.parametrize("coach", ["review", "off"])
def test_many_rounds_with_computers_verify_and_can_be_tried_again(counter, coach):
    counter.sit_down("Ann", "Bo", computers="6", decks="2", coach=coach)
    assert len(counter.page.all("[data-computer]")) == 5
    counter.play_rounds(8)
    counter.play("shuffle")
    assert verified(counter).checked == 8
    assert {row["mine"] for row in counter.csv_rows() if "Computer" in row["player"]} == {"no"}
    for round_id in counter.rounds()[:3]:
        counter.open(f"/history/{round_id}")
        counter.press(".panels .primary")
        assert not counter.page.has("[data-computer][aria-current]")
        counter.finish()
    assert verified(counter)


def test_a_players_round_cannot_pass_for_a_computers(visitor):
    visitor.sit_down("Ann", computers="1")
    visitor.play_rounds(1)
    export = visitor.export()
    export["rounds"][0]["seats"][0]["computer"] = True
    with pytest.raises(Refusal, match="called a computer"):
        verify(json.dumps(export).encode())


def test_a_blackjack_beside_a_computer_is_tried_again_from_the_deal(visitor, rig):
    rig("AH TS 9C KH 4S 8D 5C")
    visitor.sit_down("Ann", computers="1")
    assert visitor.play("deal").cards("[data-computer]") == "TS 4S 5C"
    assert not visitor.page.has(".verdict")
    visitor.open(f"/history/{visitor.rounds()[0]}")
    visitor.press(".panels .primary")
    assert visitor.play("deal").cards("[data-computer]") == "TS 4S 5C"


def test_a_counter_may_watch_the_computers_play(counter):
    counter.sit_down("Ann", computers="2")
    assert "Only the computers played" in counter.play("deal", bet_1="0").message
    counter.play_rounds(1, bet_1="5")
    counter.play("shuffle")
    assert (verified(counter).checked, len(counter.rounds())) == (2, 2)
    assert counter.open("/stats").text("[data-player] div:first-child dd") == "1"


def test_totals_and_cards_left_can_be_hidden_until_the_round_ends(visitor, rig):
    rig("7H 9C 6S TD 4H")
    visitor.sit_down("Ann", totals="hide", cards_left="hide", coach="off")
    page = visitor.play("deal hit")
    assert "17" not in page.text(".felt, .dock").replace("17s", "")
    assert "left" not in page.text(".shoe") and page.has(".tray")
    assert "17" in visitor.play("stand").text("[data-hand]")


def at_a_high_count(visitor, rig, cards, **choices):
    rig(f"{LOW_ROUND} {cards}")
    visitor.sit_down("Ann", decks="1", **choices)
    return visitor.play("deal stand")


def test_the_index_standard_names_the_play_and_keeps_its_own_mistakes(counter, rig):
    at_a_high_count(counter, rig, "TH 3D 2C 9S KS", standard="index")
    page = counter.play("deal hit")
    assert page.values("data-correct") == ["no"]
    assert "Stand on 12 against 3 from +4; by Hi-Lo it is +9." in page.text(".verdict")
    assert "Hitting hard 12 against a 3, instead of standing" in counter.open("/stats").text(
        ".habits"
    )
    assert len(counter.rounds(mistake="1")) == 2
    prefer(counter, standard="chart")
    assert len(counter.rounds(mistake="1")) == 1
    assert counter.open("/blackjack").values("data-correct") == ["yes"]


def test_an_index_play_is_right_and_hinted_and_insurance_has_one(visitor, rig):
    at_a_high_count(visitor, rig, "TH AD 9C 7S", standard="index", coach="hints")
    page = visitor.play("deal")
    assert "Index play" in page.text("#do-insure") and "Insure from +1" in page.text(".hint")
    page = visitor.play("insure")
    assert "Insuring is the index play" in page.text("[data-correct=yes]")


def test_bets_are_checked_against_a_saved_ramp(counter, rig):
    assert "whole chips" in prefer(counter, ramp="5 7.5", pace="slow").alert
    assert counter.page.values("value", "#ramp") == ["5 7.5"]
    assert counter.page.text("#pace [selected]") == "Slow"
    prefer(counter, ramp="$10-20-40")
    page = at_a_high_count(counter, rig, "TH 7D KC TS")
    assert page.values("data-bet-correct") == ["yes"]
    for move in ("deal", "stand"):
        assert "At +8, your ramp bets 40" in counter.play(move).text("[data-bet-correct=no]")
    assert "fit your ramp 1 of 2" in counter.open("/stats").text("#counting dt, #counting dd")
    prefer(counter, ramp=" ")
    assert not counter.open("/blackjack").all("[data-bet-correct]")


def test_the_luck_chart_expects_the_edge_of_the_count_at_each_bet(counter, rig):
    def figures():
        parts = counter.open("/stats").all("#skill .figures div")
        return {part.dt.text.strip(): part.dd.text for part in parts}

    def number(figure):
        return float(figure.replace("−", "-").strip("%\n"))

    at_a_high_count(counter, rig, "TH 7D KC TS")
    counter.play("deal stand", bet_1="500")
    by_chart = figures()
    prefer(counter, standard="index")
    by_count = figures()
    gain = number(by_count["The count at your bets"])
    assert 500 * 8 * 0.004 < gain < 500 * 8.1 * 0.007
    assert number(by_chart["Luck"]) - number(by_count["Luck"]) == pytest.approx(gain, abs=0.02)
    assert number(by_count["The house edge that you play at"]) < -2


@pytest.fixture
def asked(counter, rig, monkeypatch):
    monkeypatch.setattr(checks, "ONE_IN", 1)
    at_a_high_count(counter, rig, "TH 7D KC TS", checks="on")
    return counter


def test_a_check_takes_one_answer_keeps_the_bet_and_replays_a_miss(asked):
    assert "+7" not in asked.page.html
    assert "not a count" in asked.play("check", running="lots").alert
    form = asked.page.form("[value=check]", running="−2", bet_1="35")
    page = asked.post(*form)
    assert "The count is +7, not −2" in page.text("[data-check-correct=no]")
    assert (page.values("value", "#bet-1"), page.cards("[data-seat]")) == (["35"], "2H 2S")
    assert asked.post(form[0], form[1] | {"running": "7"}).values("data-check-correct") == ["no"]
    replay = asked.open(page.one(".spot-check a")["href"])
    assert (replay.cards(), replay.text(".replay-count li:last-child b")) == (LOW_ROUND, "makes +7")
    asked.open("/blackjack")
    asked.play("deal")
    assert asked.open("/count/replay").cards() == LOW_ROUND  # never the hole card
    asked.open("/blackjack")
    asked.play("stand")
    assert "count was right" in asked.play("deal", running="+4").text(".note")
    assert "right 1 of 2" in asked.open("/stats").text("#counting dt, #counting dd")


def test_no_check_is_asked_while_the_count_shows_and_delete_takes_the_record(asked):
    before = row_counts(asked.store)["count_checks"]
    assert not asked.press("#count").all("#running")
    asked.press("#count")
    asked.press("[name=entered]", running="7")
    assert asked.page.values("data-check-correct") == ["yes"]
    asked.open("/history/delete")
    asked.press("main .danger")
    assert row_counts(asked.store)["count_checks"] == before


def test_about_one_round_in_four_is_followed_by_a_check(visitor):
    visitor.sit_down("Ann", checks="on", coach="off")
    asked = [bool(visitor.play_rounds(1, bet_1="1").one("#running")) for _ in range(90)]
    assert 3 < sum(asked) < 48


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_any_play_at_any_counters_table_has_its_pages_and_verifies(visitor, seed):
    chance = Random(seed)
    prefer(visitor, ramp="0 5 500", checks="on")
    for _ in range(3):
        options = INFO.rules.OPTIONS | INFO.set_up.table_options
        choices = {name: chance.choice(values) for name, values in options.items()}
        choices |= Rules.parse(allowed(choices)).fields
        for name in ("coach", "standard", "totals", "cards_left"):
            choices[name] = chance.choice(PREFERENCES[name])
        visitor.sit_down(*("Ann", "Bo", "Cy")[: chance.randint(1, 3)], **choices)
        for _ in range(30):
            moves = visitor.page.moves - {"rename", "shuffle", "join", "unseat"}
            fields = {"bet_1": chance.choice(("0", "5", "200")), "running": "1"}
            fields = fields if "check" in moves else {"bet_1": fields["bet_1"]}
            page = visitor.play(chance.choice(sorted(moves)), **fields)
            assert page.status == 200 or (page.status == 422 and page.alert)
            assert not page.has("[data-computer][aria-current]")
        visitor.finish()
    for played in visitor.export()["rounds"][::4]:
        for move in range(len(played["moves"])):
            assert visitor.open(f"/history/{played['id']}", move=move).message
    assert {visitor.open(path).status for path in ("/stats", "/mistakes", "/history")} == {200}
    assert verified(visitor)


def bets_on_stats(visitor):
    return visitor.open("/stats").text("#counting dt, #counting dd")


def test_a_bets_verdict_is_kept_when_the_ramp_changes(counter, rig):
    prefer(counter, ramp="10 20 40")
    at_a_high_count(counter, rig, "TH 7D KC TS")
    counter.play("deal", bet_1="40")
    prefer(counter, ramp="77")
    counter.open("/blackjack")
    assert counter.play("stand").values("data-bet-correct") == ["yes"]
    assert bets_on_stats(counter) == "Bets that fit your ramp 2 of 2"
    counter.open("/history/delete")
    counter.press(".danger")
    assert "Nothing to count" in counter.open("/stats").text()


def test_a_bet_that_is_short_for_want_of_chips_fits_on_stats_too(visitor, rig):
    rig("TH TC 8S 9D " * 3)
    prefer(visitor, ramp="400")
    visitor.open("/blackjack")
    for bet in ("400", "400", "200"):
        assert visitor.play_rounds(1, bet_1=bet).values("data-bet-correct") == ["yes"]
    assert bets_on_stats(visitor).endswith("3 of 3")


def test_the_coach_advises_no_bet_that_the_table_refuses(visitor):
    prefer(visitor, ramp="0 20")
    visitor.open("/blackjack")
    assert "bet 1 to follow your ramp" in visitor.play_rounds(1).text("[data-bet-correct=no]")


def test_someone_who_only_watches_has_their_checks_on_stats(counter, monkeypatch):
    monkeypatch.setattr(checks, "ONE_IN", 1)
    counter.sit_down("Ann", computers="1", checks="on")
    counter.play("deal", bet_1="0")
    assert counter.page.has(".dock .strip") and counter.play("check", running="99")
    assert "Count checks right 0 of 1" in bets_on_stats(counter)
    assert "Nothing to count" not in counter.page.text()


@pytest.mark.parametrize(("standard", "level"), [("chart", "learning"), ("index", "unseen")])
@pytest.mark.parametrize("coach", ["review", "off"])
def test_an_index_play_reaches_the_trainer_of_a_player_for_whom_it_is_a_mistake(
    visitor, rig, monkeypatch, standard, level, coach
):
    monkeypatch.setattr("webapp.history.grading.MOMENT", 60)
    rig("8H 2S 5C AS 9S 7D")  # the index doubles, but these very cards favour the chart's stand
    visitor.sit_down("Ann", "Bo", decks="1", standard=standard, coach=coach)
    visitor.play("deal double double")
    listed = "Soft 19 against a 5" in visitor.open("/mistakes").text()
    cell = visitor.open("/train/progress").one('[data-row="soft-19"][data-up="5"]')
    assert (listed, cell["data-mastery"]) == (standard == "chart", level)
    verified(visitor)


def test_a_counters_missed_index_play_is_drilled_in_its_own_deck(visitor, rig):
    at_a_high_count(visitor, rig, "TH 3D 2C 9S KS", standard="index")
    visitor.play("deal hit")
    page = visitor.open(visitor.open("/mistakes").one("a[href*='deck=indices']")["href"])
    question = page.one("[data-question]")
    assert (question["data-row"], question["data-up"]) == ("hard-12", "3")
    assert visitor.play("stand").values("data-correct") == ["yes"]


@pytest.mark.parametrize(
    ("is_high", "bets", "said"),
    [
        (False, ("10", "0"), "It fits your ramp."),
        (False, ("10", "10"), "At 0, your ramp plays one hand."),
        (True, ("40", "0"), "At +7, your ramp plays two hands."),
        (True, ("0", "40"), "At +7, your ramp plays two hands."),
        (True, ("40", "40"), "It fits your ramp."),
    ],
)
def test_a_ramp_with_a_second_hand_checks_how_many_are_played(visitor, rig, is_high, bets, said):
    rig(f"{LOW_ROUND if is_high else ''} TH TC TD KH KC KD")
    visitor.sit_down("Ann", decks="1", hands_1="2")
    if is_high:
        visitor.play("deal hit stand", bet_2="0")
    prefer(visitor, ramp="10 20 40", two_hands_from="+2")
    visitor.open("/blackjack")
    page = visitor.play("deal", bet_1=bets[0], bet_2=bets[1])
    fits = "fits" in said
    assert said in page.text("[data-bet-correct]") and ("fits" in page.text()) == fits
    visitor.finish()
    assert visitor.export()["checks"][-1]["is_right"] == fits


def test_the_schools_own_table_checks_bets_against_the_ramp_that_it_taught(visitor):
    assert "the ramp 10 20 40 60 80" in visitor.open("/count").text()
    page = visitor.press("#counters-table")
    assert page.values("data-seat", "[data-computer]") == ["2", "3"]
    assert "your ramp bets 10" in visitor.play("deal", bet_1="80").text("[data-bet-correct=no]")


@pytest.mark.parametrize("cards", ["TH 2C 3S TD", "TH 6C 2S TD"])
def test_ko_does_not_hit_a_stiff_against_a_low_card_off_the_top(visitor, cards):
    visitor.sit_down("Ann", system="ko", standard="index", cards=cards)
    assert visitor.play("deal hit").values("data-correct") == ["no"]
