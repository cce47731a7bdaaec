import time
from itertools import product

import pytest

from tests.visitor import Visitor
from webapp.model.record import OUTCOMES

# Ann, then Bo, on each round: stands, so 12 against a 9 is a mistake and 20 is not.
ANN_WINS = "TH TC 9C TS 2S 9D "
BO_WINS = "TD KH 9H 2H KS 9S "
ANN_BLACKJACK = "AH QH 9C QS 9H TH "


@pytest.fixture(autouse=True)
def time_to_grade(monkeypatch):
    monkeypatch.setattr("webapp.history.grading.MOMENT", 60)  # so no test depends on speed


@pytest.fixture
def visitor(either_app):
    return Visitor(either_app)


@pytest.fixture
def ids(visitor, rig):
    """Play three real rounds with the coach off, and give their ids, oldest first."""
    rig(ANN_WINS + BO_WINS + ANN_BLACKJACK)
    visitor.sit_down("Ann", "Bo", coach="off")
    visitor.play_rounds(3, bet_2="20")
    return visitor.rounds(game="blackjack")[::-1]  # a filtered list grades nothing


def figures(page, within):
    return {f.dt.text.strip(): f.dd.text.strip() for f in page.all(f"{within} div") if f.dt}


def test_empty_pages_say_what_to_do_and_create_nothing(visitor):
    for path in ("/history", "/stats", "/mistakes", "/fairness"):
        assert visitor.open(path).one('main a[href="/blackjack"]')
    assert not visitor.cookies


def test_a_round_in_the_list(visitor, ids):
    page, newest = visitor.page, f'[data-round="{ids[2]}"]'
    assert page.cards(newest) == "AH QS QH 9H 9C TH"
    assert "Ann 21 bet 10 +15" in page.text(newest)
    assert "Bo pushes: both have 19." in page.text(newest)
    assert page.text(f"{newest} time").endswith("UTC")


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"player": " ann "}, [2, 1, 0]),
        ({"player": "Nobody"}, []),
        ({"player": "Ann", "result": "win"}, [2, 0]),
        ({"player": "Bo", "result": "WIN"}, [1]),
        ({"result": "blackjack"}, [2]),
        ({"game": "poker"}, []),
        ({"mistake": "1"}, [1, 0]),
        ({"mistake": "on", "player": "Bo", "game": "blackjack", "result": "lose"}, [0]),
    ],
)
def test_the_list_and_both_exports_follow_the_filters(visitor, ids, filters, found):
    wanted = [ids[index] for index in found]
    assert visitor.rounds(**filters) == wanted
    assert [str(played["id"]) for played in visitor.export(**filters)["rounds"]] == wanted[::-1]
    assert {row["round"] for row in visitor.csv_rows(**filters)} == set(wanted)


def test_dates_are_days_in_the_chosen_zone(visitor, monkeypatch):
    midnight = (int(time.time()) // 86400 + 2) * 86400
    day = time.strftime("%Y-%m-%d", time.gmtime(midnight))
    for moment in (midnight - 1, midnight, midnight + 86399, midnight + 86400):
        monkeypatch.setattr(time, "time", lambda moment=moment: moment)
        visitor.open("/high-low")
        visitor.play("deal")
    ids, that_day = visitor.rounds(), {"from": day, "to": day.replace("-", "/")}
    assert visitor.rounds(**that_day) == ids[1:3]
    assert visitor.rounds(**that_day, tz="Asia/Tokyo") == ids[2:]
    for bad in ({"to": "01/02/2026"}, {"to": day, "tz": "Mars"}, {"from": day, "to": "2001-01-01"}):
        assert visitor.open("/history", **bad).alert


def test_paging_meets_every_round_once_in_both_directions(visitor):
    for game, _ in product(("high-low", "ace-of-spades"), range(32)):
        visitor.open(f"/{game}")
        visitor.play("deal")
    for filters in ({}, {"result": "lose"}):
        pages = [visitor.rounds(**filters)]
        while older := visitor.page.one("a[rel=next]"):
            pages.append(visitor.open(older["href"]).values("data-round"))
        played = [
            str(entry["id"])
            for entry in reversed(visitor.export()["rounds"])
            if not filters or "lose" in [seat["result"] for seat in entry["seats"]]
        ]
        assert pages == [played[first : first + 20] for first in range(0, len(played), 20)]
        for expected in pages[-2::-1]:
            assert (
                visitor.open(visitor.page.one("a[rel=prev]")["href"]).values("data-round")
                == expected
            )
        assert visitor.page.one("a[rel=prev]") is None


def test_stepping_through_a_round_with_the_coach_that_was_off(visitor, ids):
    page = visitor.open(f"/history/{ids[0]}?move=0")
    assert (page.cards("[data-dealer]"), page.text(".decision .grade")) == (
        "9C back",
        "Right Wrong",
    )
    page = visitor.open(page.one("[data-key=ArrowRight]")["href"])
    assert page.values("data-seat", "[aria-current]") == ["2"]
    assert "Standing cost" in page.text(".verdict")
    page = visitor.open(page.one("[data-key=ArrowRight]")["href"])
    assert (page.values("data-net"), page.one("[data-key=ArrowRight]")) == (["10", "-20"], None)


def test_trying_a_hand_again_has_the_same_cards_and_advice_and_leaks_no_later_card(visitor, ids):
    real = visitor.open("/blackjack")
    advice = visitor.open(f"/history/{ids[1]}?move=0").all(".decision")[0].select("[data-ev]")
    assert visitor.press("main .primary").cards() == "9H back TD 2H KH KS"
    hints = visitor.press("#coach-hints").values("data-ev")
    assert sorted(hints) == sorted(row["data-ev"] for row in advice)
    assert visitor.export()["shoes"][0]["stack"] == (ANN_WINS + BO_WINS).split()
    visitor.finish()
    assert visitor.play("leave").chips == real.chips


def test_practising_mistakes_goes_costliest_first(visitor, ids):
    visitor.open("/mistakes")
    page = visitor.press("#practise")
    assert (page.text(".practice"), page.cards("[aria-current]")) == ("Mistake 1", "TC 2S")
    visitor.finish()
    assert visitor.press("[name=number]").cards("[aria-current]") == "TD 2H"
    visitor.finish()
    assert "last of them" in visitor.press("[name=number]").text(".note")
    assert visitor.page.text("main li .name") == "Bo Ann"
    assert visitor.open("/blackjack").text(".practice") == ""


def test_one_players_mistakes_can_be_practised_alone(visitor, ids):
    assert visitor.open("/mistakes", player="ann").text("main li .name") == "Ann"
    assert visitor.press("#practise").cards("[aria-current]") == "TD 2H"
    visitor.finish()
    assert "last of them" in visitor.press("[name=number]").text(".note")


def test_a_retry_starts_at_the_decision_on_screen_with_no_verdict_and_ends_with_a_way_on(
    visitor, ids
):
    real = visitor.open("/blackjack").step
    visitor.press("#coach-review")
    visitor.open(f"/history/{ids[0]}?move=1")
    page = visitor.press("[name=frame]")
    assert (page.cards("[aria-current]"), page.text(".verdict")) == ("TC 2S", "")
    assert "Standing cost" in visitor.play("stand").text(".verdict")
    assert visitor.press(".way-on").step == real
    token = visitor.page.one("[name=csrf_token]")["value"]
    assert (
        "No player" in visitor.post(f"/history/{ids[0]}", {"csrf_token": token, "frame": 2}).alert
    )


def test_a_drill_that_is_played_on_is_plain_practice(visitor, ids):
    visitor.open("/mistakes")
    visitor.press("#practise")
    visitor.finish()
    assert visitor.play_rounds(1).text(".practice, .way-on") == "Practice"


@pytest.mark.parametrize("game", ["blackjack", "classic"])
def test_the_lobby_leads_to_the_real_table(visitor, game):
    real = visitor.open(f"/{game}").step
    visitor.sit_down("Ann", game=game, cards="2H")
    visitor.open("/")
    assert visitor.press(f"[action='/{game}'] button").step == real


def test_the_real_shoe_can_be_retired_during_practice(visitor, ids):
    [real] = visitor.open("/blackjack").values("data-commitment")
    practice = visitor.sit_down("Ann", cards="2H").step
    visitor.open("/fairness")
    page = visitor.press(f"[data-commitment='{real}'] + form button")
    assert page.one(f"[data-commitment='{real}'][data-seed]")
    assert visitor.open("/blackjack").step == practice


def test_an_export_of_mistakes_is_whole_however_many_wait(visitor, rig, monkeypatch):
    monkeypatch.setattr("webapp.history.grading.MOMENT", 0)
    monkeypatch.setattr("webapp.history.export.BATCH", 2)
    rig("TH 9C 2S TD " + "TH 9C TS TD " * 4 + "TH 9C 2S TD " * 2)
    visitor.sit_down("Ann", coach="off")
    visitor.play_rounds(7)
    ids = visitor.rounds()[::-1]
    exported = [str(played["id"]) for played in visitor.export(mistake="1")["rounds"]]
    assert exported == [ids[0], *ids[5:]]


def test_the_bust_filter_finds_a_bust_in_a_split(visitor):
    visitor.sit_down("Ann", cards="8H 9C 8S TD 7C KH 3C 9H")
    visitor.play("deal split hit double")
    found = {result: len(visitor.rounds(result=result)) for result in ("bust", "win", "lose", "")}
    assert found == {"bust": 1, "win": 1, "lose": 0, "": 1}


def test_stats_link_to_exactly_the_rounds_that_they_count(visitor, ids):
    visitor.sit_down("Ann", "Bo", cards=BO_WINS)
    visitor.play_rounds(1)
    link = visitor.open("/stats").one("#totals-blackjack h2 a")["href"]
    assert visitor.open(link).values("data-round") == ids[::-1]


def test_links_and_grading_keep_the_filters(visitor, ids, monkeypatch):
    monkeypatch.setattr("webapp.history.grading.MOMENT", 0)
    assert visitor.rounds(mistake="1", player="Bo") == []
    assert visitor.press("[name=page]").values("data-round") == [ids[0]]
    visitor.open(visitor.page.one(".round-row > a")["href"])
    page = visitor.open(visitor.page.one("#frame-back")["href"])
    back = page.values("href", "a:lexbor-contains('All rounds')")[0]
    assert visitor.open(back).values("data-round") == [ids[0]]


def test_rounds_are_numbered_for_their_owner(visitor, ids):
    newcomer = Visitor(visitor.app)
    newcomer.open("/high-low")
    newcomer.play("deal")
    assert newcomer.open("/history").text(".round-row > a") == "High-Low, round 1"
    assert visitor.open(f"/history/{ids[2]}").text("h1") == "Round 3"


def test_the_csv_ends_with_the_players_id_the_computers_score_and_the_category(visitor):
    visitor.sit_down("Ann", game="classic")
    score = visitor.play("deal stand").text(".score")
    visitor.play("rename", name_1="Anna")
    visitor.sit_down("Anna", "Bo", game="poker", cards="AH 2C AD")
    visitor.play_rounds(1)
    before, after, other = visitor.csv_rows()
    assert list(before)[14:] == [
        "rebuy",
        "player_id",
        "computer",
        "category",
        "shared",
        "mine",
        "free",
        "side",
        "side_net",
        "number",
    ]
    assert before["player_id"] == after["player_id"] != other["player_id"]
    assert (before["computer"], after["category"]) == (
        score,
        visitor.page.values("data-category")[0],
    )


def test_stats_count_real_rounds_only(visitor, ids):
    visitor.sit_down("Ann", "Bo", cards=BO_WINS)
    visitor.play_rounds(1)
    page = visitor.open("/stats", player="ann")
    assert figures(page, "[data-player=Ann]") == {
        **{"Rounds": "3", "Wins": "2", "Pushes": "0", "Losses": "1", "Blackjacks": "1"},
        **{"Net": "+15", "Streak": "1 won", "Best run": "1 won", "Worst run": "1 lost"},
    }
    assert page.text(".rivalry") == "Ann 2–1 Bo, with 0 tied"
    skill = figures(page, "#skill")
    assert (skill["Accuracy"], skill["Decisions graded"]) == ("50.0%", "2 of 2")
    assert page.text(".habits").startswith("Standing on hard 12 against a 9, instead of hitting:")
    assert skill["House edge"] == "−0.10"  # 0.33% of the 30 chips bet
    assert float(skill["Luck"]) == pytest.approx(
        15.1 + float(skill["Chips lost to them"]), abs=0.011
    )
    assert page.text("#luck").endswith("ordinary luck.")
    assert len(page.one("polyline.actual")["points"].split()) == 4


def test_stats_lead_with_the_edge_really_played_at_and_each_kind_of_hand(visitor, rig):
    rig("6H 6C 5S TD KH " * 5 + "6D 6S 5H TC KS QH " * 5 + "TH 7C 9S TD")
    visitor.open("/blackjack")
    visitor.play_rounds(5)
    visitor.play_rounds(5, prefer="double")
    visitor.play_rounds(1)
    page = visitor.open("/stats")
    assert page.one("main section")["id"] == "skill"
    played, by_chart = (float(edge[:-1]) for edge in figures(page, ".edges").values())
    lost = float(figures(page, "#skill")["Chips lost to them"])
    assert (by_chart, played) == (0.33, pytest.approx(0.33 + 100 * lost / 110, abs=0.02))
    assert page.text("[data-kind=doubles]") == "Doubles 100% 5 of 5 Better was 0%"
    assert page.text("[data-kind=hard]") == "Hit or stand 100% 1 of 1 too few yet"
    visitor.open("/blackjack")
    rig("8H 6C 8S TD KH")
    visitor.play("shuffle deal stand")
    assert visitor.open("/stats").values("href", "[data-kind] a") == ["/train?deck=pairs"]


def test_a_player_who_follows_the_chart_plays_at_its_edge(visitor, rig):
    rig("TH 4C 2S TD KH")  # these exact cards favour a hit
    visitor.open("/blackjack")
    visitor.play_rounds(1)
    page = visitor.open("/stats")
    assert list(figures(page, ".edges").values()) == ["0.33%", "0.33%"]
    assert figures(page, "#skill")["Accuracy"] == "100.0%"


def test_a_backlog_of_ungraded_rounds_is_said_and_can_be_graded(visitor, ids, monkeypatch):
    monkeypatch.setattr("webapp.history.grading.MOMENT", 0)
    assert figures(visitor.open("/stats"), "#skill")["Decisions graded"] == "0 of 2"
    page = visitor.press("#skill button")
    assert (figures(page, "#skill")["Decisions graded"], page.one("#skill button")) == (
        "2 of 2",
        None,
    )


def test_a_seed_shows_only_once_its_shoe_is_retired(visitor):
    [commitment] = visitor.open("/blackjack").values("data-commitment")
    visitor.play_rounds(2)
    live = [visitor.open(path).html for path in ("/history.json", "/history.csv", "/fairness")]
    assert visitor.page.values("data-seed") == []
    page = visitor.play("shuffle")
    [seed] = page.values("data-seed", f'[data-commitment="{commitment}"]')
    assert seed not in "".join(live)
    order = visitor.open(page.one('[href^="/fairness/"]')["href"])
    dealt = [card for played in visitor.export()["rounds"] for card in played["cards"]]
    assert (order.cards(".dealt").split(), len(order.cards().split())) == (dealt, 312)


def test_the_csv_has_a_row_per_hand_and_keeps_names_as_text(visitor):
    visitor.sit_down("=1+1", "Zoë", cards="8H TH AC 8S 9S 7D TS 9D")
    visitor.play("deal", bet_1="5")
    visitor.play("insure decline split stand stand stand")
    assert visitor.client.get("/history.csv").is_streamed
    assert [
        [row[key] for key in ("player", "cards", "insurance", "net")] for row in visitor.csv_rows()
    ] == [
        ["'=1+1", "8H TS", "-2.5", "-2.5"],
        ["'=1+1", "8S 9D", "0", "-5"],
        ["Zoë", "TH 9S", "0", "10"],
    ]


def test_after_deleting_everything_an_old_cookie_restores_nothing(visitor, ids):
    neighbour = Visitor(visitor.app)
    neighbour.open("/blackjack")
    neighbour.play_rounds(1)
    visitor.open("/stats")
    deal, cookie = visitor.open("/blackjack").form("#do-deal"), visitor.cookie
    assert "resets your preferences. It cannot be undone" in visitor.open("/history/delete").text()
    assert "deleted" in visitor.press("main .danger").text(".note")
    old = Visitor(visitor.app, cookie)
    assert (old.export()["counts"], old.open("/stats").all("[data-player]")) == (
        *({"rounds": 0, "rebuys": 0, "shoes": 0}, []),
    )
    page = old.post(*deal)
    assert (page.text(".name"), page.chips, page.cards()) == ("Player 1", [1000], "")
    assert len(neighbour.rounds()) == 1


def test_a_won_round_with_a_blackjack_and_a_bust_is_found_by_each_of_its_filters(visitor, rig):
    rig("AH 9C 8D 6S KH 7C TD TC 9H")
    visitor.sit_down("Ann", hands_1="3")
    visitor.play("deal hit stand", bet_1="50")
    assert visitor.page.values("data-outcome")[:2] == ["blackjack", "bust"]
    found = [word for word in ("", *OUTCOMES) if visitor.rounds(result=word)]
    assert found == ["", "blackjack", "win", "bust"] and len(visitor.export()["rounds"]) == 1


def test_a_session_gives_right_moves_only_once_all_are_graded(visitor, ids, monkeypatch):
    monkeypatch.setattr("webapp.history.grading.MOMENT", 0)
    visitor.open(f"/history/{ids[0]}")  # Ann stood on 20
    for path in ("/history", "/history/session"):
        assert "%" not in visitor.open(path).text(".who")
    assert visitor.press("[name=page]").text("[data-player=Ann] td").endswith(" 50%")
