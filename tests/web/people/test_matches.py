from decimal import Decimal
from random import Random

import pytest

from tests.couple import FIRST_WINS, LEVEL, SECOND_WINS, Couple
from tests.guest import play_round
from tests.jobs import finish
from tests.store.rows import row_counts
from webapp.history import pairs
from webapp.history.skill import Skill
from webapp.store.jobs import Kind
from webapp.store.upkeep.sweep import sweep
from webapp.web.people import match_views

HOUR = 3600


def kept(visitor):
    return visitor.open("/matches").values("data-match")


def play(two, deal, *results):
    for result in results:
        deal(result)
        two.match().to_the_end()


def with_a_friend(ann, deal, result):
    deal(result)
    ben = Couple(ann.app)
    ben.address = ann.host("Ann", rounds="5").address
    ben.do("sit", name="Ben")
    ann.do("start")
    return ben


def test_a_match_is_kept_as_it_ended_and_a_rematch_overwrites_nothing(two, deal):
    deal(FIRST_WINS)
    ended = two.match(soft17="hit").to_the_end()
    [first] = kept(two)
    deal(SECOND_WINS)
    two.do("rematch")
    two.to_the_end()
    assert kept(two)[1:] == [first] and two.page.text("[data-match] b") == "Ben won Ann won"
    page = two.open(f"/matches/{first}")
    for part in ("#winner", ".podium .standings", "#by-round", "#played-best", ".skill"):
        assert page.text(part) == ended.text(part) != ""
    assert page.values("points") == ended.values("points") != []
    assert "hits soft 17" in page.text("#match-rules")
    assert page.values("data-round") == two.rounds()[:4:-1]
    for path in ("/history", "/history/session"):
        assert two.open(path).values("data-match", ".session ") == kept(two)
    assert Couple(two.app).open(f"/matches/{first}").status == 404


def test_the_lobby_leads_a_pair_with_their_score_and_a_rematch(two, deal):
    assert not two.open("/").has("[data-rivalry]")
    play(two, deal, FIRST_WINS, LEVEL, FIRST_WINS)
    assert two.open("/").values("data-rivalry") == ["2 0"]
    form = two.page.form("#rematch")
    assert "bet" in two.post(*form).moves and "bet" in two.post(*form).moves
    assert two.open("/").text("#rematch") == "Go on with the match"
    deal(FIRST_WINS)
    two.match("Ben", "Ann").to_the_end()
    two.match("Ann").to_the_end()  # against computers
    assert two.open("/").values("data-rivalry") == ["1 2"]


def test_a_rematch_has_the_same_rules_after_the_table_is_gone(two, deal, clock):
    deal(FIRST_WINS)
    two.match(soft17="hit", penetration="50").to_the_end()
    clock(60 * 24 * HOUR)
    sweep(two.store)
    two.open("/")
    assert two.press("#rematch").response.request.path != two.address
    two.to_the_end()
    first, second = two.export()["matches"]
    assert all(first[key] == second[key] for key in ("rules", "penetration", "length"))


def test_friends_each_keep_the_match_and_have_the_rivalry(two, deal):
    ben = with_a_friend(two, deal, SECOND_WINS)
    two.to_the_end(ben)
    assert kept(two) == kept(ben) != []
    assert two.rivalry() == ben.rivalry() and two.rivalry()["chips"] == ["−50", "+50"]
    assert ben.open("/").values("data-rivalry") == ["0 1"]
    assert ben.page.text("#rematch") == "Back to your table"
    two.open("/")
    two.press("#rematch")
    assert "bet" in ben.look().moves
    ben.open("/history/delete")
    ben.press(".danger")
    assert kept(ben) == [] != kept(two)


def test_walking_out_of_a_lost_match_still_loses_it(two, deal):
    ben = with_a_friend(two, deal, FIRST_WINS)
    play_round([two, ben])
    ben.insist("leave", seat="2")
    two.to_the_end()
    assert two.rivalry()["matches-won"] == ben.rivalry()["matches-won"] == ["1", "0"]
    assert "without you" in ben.open(f"/matches/{kept(ben)[0]}").text()


def test_a_merge_of_both_sides_counts_a_match_once(two, deal):
    ben = with_a_friend(two, deal, FIRST_WINS)
    two.to_the_end(ben)
    before = two.rivalry()
    ben.join(two.code())
    finish(two, Kind.FOLD)
    assert len(kept(two)) == 1 and two.rivalry() == before


def test_matches_move_with_an_export_once_and_go_with_delete(two, make_app):
    two.match().to_the_end()
    two.do("rematch")
    two.to_the_end()
    elsewhere = Couple(make_app())
    elsewhere.blackjack(2)
    for __ in range(2):
        elsewhere.bring(two.file())
    assert kept(elsewhere) == kept(two) and elsewhere.rivalry() == two.rivalry()
    assert len(elsewhere.open(f"/matches/{kept(two)[0]}").values("data-round")) == 5
    elsewhere.open("/history/delete")
    elsewhere.press(".danger")
    assert {name for name, rows in row_counts(elsewhere.store).items() if rows} == {"edges"}


@pytest.mark.parametrize(
    "damage",
    [
        {"game": "chess"},
        {"rules": {"decks": "0"}},
        {"seats": []},
        {"id": "../x"},
        {"finished_at": -1},
        {"rounds": 3},
    ],
    ids=str,
)
def test_a_damaged_match_is_refused(app, damage):
    two = Couple(app)
    two.match().to_the_end()
    export = two.export()
    export["matches"][0] |= damage
    assert "match" in Couple(app).send(export).alert.lower()


def test_the_list_has_pages(two, deal, monkeypatch):
    play(two, deal, FIRST_WINS, LEVEL, SECOND_WINS)
    every = kept(two)
    monkeypatch.setattr(match_views, "PAGE", 2)
    assert kept(two) == every[:2]
    assert two.open(two.page.one("[rel=next]")["href"]).values("data-match") == every[2:]


def test_the_rivalry_adds_up_matches_and_evenings(two, deal, clock):
    for day, results in enumerate([(SECOND_WINS,), (FIRST_WINS, LEVEL), (FIRST_WINS, FIRST_WINS)]):
        clock(day * 24 * HOUR)
        play(two, deal, *results)
        lines = two.rivalry()  # each look adds only what is new
    assert (lines["matches-won"], lines["evenings-won"]) == (["3", "1"], ["2", "1"])
    assert (lines["run"], lines["chips"]) == (["2", "–"], ["+150", "−50"])
    assert two.rivalry("ben", "ANN") == {name: both[::-1] for name, both in lines.items()}
    assert two.page.text(".versus [scope=col]") == "Ben Ann"
    two.rename("Ben", "Aaron")
    assert two.rivalry("Ann", "Aaron") == lines


def test_the_rivalrys_mistakes_and_luck_are_those_of_the_statistics(two):
    two.sit_down("Ann", "Ben", hands_2="2", computers="1", coach="off")
    two.play_rounds(12, "hit")
    lines = two.rivalry()
    for side, name in enumerate(("Ann", "Ben")):
        tiles = two.open("/stats", player=name).all("#all-rounds .figures div")
        figures = {tile.dt.text.strip(): tile.dd.text.strip() for tile in tiles}
        assert lines["given-away"][side] == figures["Chips lost to them"] != "0"
        assert lines["luck"][side] == figures["Luck"]
        assert Decimal(figures["Mistakes"].replace("−", "-")) == -Decimal(lines["given-away"][side])


def test_it_says_who_plays_better_only_when_it_can_tell(two, deal):
    two.sit_down("Ann", "Ben")
    for rounds, verdict in ((1, "too early"), (9, "Ann plays better")):
        for __ in range(rounds):
            deal("TH 5C 6S KH 6C TD 2C")  # Ben stands on 11
            two.open("/blackjack")
            two.play("shuffle") if "shuffle" in two.page.moves else two.sit_down("Ann", "Ben")
            two.play_rounds(1)
        two.rivalry()
        assert verdict in two.page.text("#verdict")


def test_equal_players_are_seldom_told_apart():
    chance = Random(1)

    def skill(rounds):
        costs = [chance.expovariate(1 / 150) for __ in range(rounds) if chance.random() < 0.1]
        return Skill(1000 * rounds, sum(costs), sum(cost**2 for cost in costs))

    for rounds in (10, 50, 400):
        rivals = [(skill(rounds), skill(rounds)) for __ in range(400)]
        assert sum(a.is_better_than(b) or b.is_better_than(a) for a, b in rivals) <= 28


def test_games_without_chips_have_a_rivalry_and_strangers_have_none(two):
    two.sit_down("Ann", "Ben", game="high-low")
    two.play_rounds(3)
    assert set(two.rivalry()) == {"matches-won", "evenings-won", "run"}
    assert two.open("/matches").text("#rivalries") == "Ann against Ben"
    page = two.open("/rivalry", one="Ann", other="<Cy>")
    assert page.status == 404 and "Ann and <Cy> have not played" in page.text()


def test_a_long_history_is_added_up_by_a_job(two, monkeypatch, no_worker):
    two.sit_down("Ann", "Ben")
    chips = two.play_rounds(6).chips
    monkeypatch.setattr(pairs, "ROUNDS_AT_ONCE", 2)
    monkeypatch.setattr(match_views, "ADDING_SECONDS", 0)
    assert "chips" not in two.rivalry() and two.page.has("[data-working]")
    finish(two, Kind.PAIRS)
    nets = [Decimal(net.replace("−", "-")) for net in two.rivalry()["chips"]]
    assert nets == [each - 1000 for each in chips]
