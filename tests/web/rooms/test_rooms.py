import json
import re

import pytest

from tests.guest import Guest, play_out, play_round
from webapp.friends import updates
from webapp.model.games import GAMES
from webapp.model.games.set_cards import find_set
from webapp.store.upkeep.sweep import DAY, sweep

# Ann, Bo, the up card, Ann, Bo, the hole card: 20 and 16 against 19.
ANN_WINS = "KH TS 9C QH 6S TD "


@pytest.fixture
def ann(either_app):
    return Guest(either_app)


@pytest.fixture
def pair(ann, rig):
    rig(ANN_WINS * 6)
    bo = ann.host("Ann").invite("Bo")
    ann.do("start")
    return ann, bo


def room_of(guest):
    return updates.load(guest.store, guest.address.rpartition("/")[2])


def test_the_waiting_room_shows_the_link_and_who_has_come(ann):
    ann.host("Ann", "Al")
    assert re.fullmatch("/t/[a-z2-7]{16}", ann.address)
    assert ann.page.text("#invitation") == f"http://localhost{ann.address}"
    bo = ann.invite("Bo")
    assert (ann.seats, bo.seats) == (["1", "2"], ["3"])
    assert bo.page.message.startswith("Ann, Al and Bo are here.")
    assert "start" in ann.page.moves - bo.page.moves
    assert "Only the host" in bo.insist("start").alert
    assert bo.open(ann.address.upper().replace("/T/", "/t/")).status == 200
    assert bo.open("/").values("href", "#rooms a") == [ann.address]


def test_a_second_tap_opens_one_table_and_takes_one_seat(ann):
    ann.host("Ann")
    ann.open("/friends")
    form = ann.page.form("[value=open]", player_1="Ann")
    assert len({ann.post(*form).response.request.path for _ in range(2)} - {ann.address}) == 1
    bo = ann.invite()
    form = bo.page.form("[value=sit]", name="Bo")
    assert [bo.post(*form).values("data-seat") for _ in range(2)] == [["1", "2"]] * 2


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"player_2": " ANN "}, "ANN is at this table already"),
        ({"game": "classic", "player_2": "B", "player_3": "C"}, "at most 2 seats"),
        ({"rounds": "7"}, "no choice for rounds"),
        ({"decks": "7"}, "no choice for decks"),
    ],
)
def test_a_bad_wish_is_named_and_kept(ann, fields, said):
    ann.open("/friends")
    page = ann.play("open", player_1="Ann", **fields)
    assert said in page.alert and page.one("#player-1")["value"] == "Ann"


def test_a_taken_name_a_full_table_and_a_locked_one_are_refused(ann):
    guest = ann.host("Ann", game="classic").invite()
    page = guest.play("sit", name="ann")
    assert "already at this table" in page.alert and page.one("#name")["value"] == "ann"
    ann.do("lock")
    assert "locked" in guest.insist("sit", name="Bo").alert
    ann.do("unlock")
    ann.invite("Cy")
    assert "All 2 seats are taken" in guest.insist("sit", name="Bo").alert


def test_bets_are_secret_and_placed_together_and_each_plays_only_its_own(pair):
    ann, bo = pair
    before, watcher = bo.look(), ann.invite()
    ann.do("bet", bet_1="137")
    for page in (bo.look(), watcher.look()):
        assert not re.search(r"(?<![\w.-])137(?![\w-])", page.html)  # a hash may hold the digits
        assert page.values("value", "[name=bet-1]") == []
        assert page.chips == [1000, 1000] and page.text("#seat-1 .bet") == "✓ Ready"
    assert "cannot bet for seat 1" in bo.insist("bet", bet_1="5", bet_2="5").alert
    page = bo.post(*before.form("[value=bet]", bet_2="20"))
    assert (page.chips, page.cards("[data-dealer]")) == ([863, 980], "9C back")
    assert not page.moves & {"hit", "stand"} and "It is Ann's turn" in bo.insist("stand").alert
    assert "only watch" in watcher.insist("stand").alert
    assert ann.look().text("title").startswith("▶ Your turn") and "▶" not in bo.look().text("title")
    ann.play("stand")
    assert bo.do("stand").chips == watcher.look().chips == [1137, 980]


def test_comings_and_goings_spoil_nobodys_form_and_keep_seat_numbers(pair):
    ann, bo = pair
    cy = ann.invite("Cy")
    form = cy.page.form("[value=bet]", bet_3="30")
    bo.do("leave")
    ann.do("bet")
    assert cy.post(*form).values("data-seat") == ["1", "3"]
    stand = ann.look().form("#do-stand")
    di = ann.invite("Di")
    assert di.page.cards("[data-mine]") == "" and ann.post(*stand).text(".note") == ""
    cy.do("stand")
    assert di.look().values("name", "[name^=bet-]") == ["bet-2"]


def test_a_second_tap_on_a_move_is_one_move(pair):
    ann, bo = pair
    ann.do("bet")
    form = bo.look().form("[value=bet]")
    assert bo.post(*form).cards() == bo.post(*form).cards()
    form = ann.look().form("#do-stand")
    assert ann.post(*form).cards() == ann.post(*form).cards()
    assert bo.look().values("data-seat", "[aria-current]") == ["2"]


def test_the_cuts_are_joined_in_seat_order_and_the_seed_shows_once_retired(ann):
    bo = ann.host("Ann").invite("Bo")
    [commitment] = ann.do("start").values("data-commitment")
    bo.do("bet", cut="second")
    assert "second" not in ann.look().html
    ann.play("bet", cut="first ")
    play_out([ann, bo])
    assert bo.open("/fairness").moves == set() and bo.page.values("data-seed") == []
    assert "shuffle" not in bo.look().moves
    ann.do("shuffle")
    for page in (ann.invite().page, bo.open("/fairness")):
        retired = page.one(f'[data-commitment="{commitment}"][data-seed]')
        assert retired["data-cut"] == "first second"


def test_the_clock_sits_out_declines_and_stands_and_plays_nothing_by_itself(ann, rig, clock):
    rig("TH AC 6S 7D")
    clock(0)
    bo = ann.host("Ann", clock="10").invite("Bo")
    ann.do("start")
    clock(500)
    assert ann.look().cards(".felt") == "" and not ann.page.has("[role=timer]")
    assert ann.play("bet").text("[role=timer]") == "10"
    clock(509)
    assert bo.look().cards(".felt") == ""
    for seconds, said in ((510, "insurance"), (520, "declines"), (530, "Ann stands on 16")):
        clock(seconds)
        assert said in bo.look().message
    assert bo.page.values("data-net") == ["-10", "0"]
    clock(5000)
    assert len(ann.rounds()) == len(bo.rounds()) == 1 and ann.rounds(mistake=1) == []


def test_the_host_moves_the_absent_on_removes_them_and_is_replaced(pair, clock):
    ann, bo = pair
    cy = ann.invite("Cy")
    ann.do("bet")
    cy.do("bet")
    assert "Sitting out" in ann.do("skip").text("#seat-2")
    ann.play("stand")
    ann.press("#person-3 [value=remove]")
    assert len(cy.rounds()) == 1 and cy.seats == []
    ann.do("leave")
    assert "close" in bo.look().moves - ann.look().moves
    ann.play("sit", name="Ann")
    assert ann.page.values("data-chips", "[data-mine]") != ["1000"]
    assert "take-over" not in ann.page.moves
    clock(200)
    assert "close" in ann.do("take-over").moves


def test_a_closed_or_idle_table_says_so_and_gives_up_its_seed(pair, clock):
    ann, bo = pair
    play_round(pair)
    other = Guest(ann.app).host("Cy")
    ann.do("close")
    assert (bo.look().status, bo.page.text("h1")) == (410, "This table is closed")
    assert bo.page.values("data-seed") == bo.open("/fairness").values("data-seed") != []
    assert bo.open("/").one("#rooms") is None
    clock(DAY + 5)
    assert "idle" in other.look().alert
    clock(40 * DAY)
    sweep(ann.store)
    assert (other.look().status, "cleared away" in other.page.alert) == (404, True)


def test_the_sweep_retires_an_idle_tables_shoe(database_url, make_app, clock):
    ann = Guest(make_app(database_url)).host("Ann")
    ann.do("start")
    play_round([ann])
    clock(DAY + 5)
    sweep(ann.store)
    assert len(ann.open("/fairness").values("data-seed")) == 1


def test_a_seat_that_is_broke_is_not_waited_for_and_rebuys_outside_a_match(pair):
    ann, bo = pair
    for _ in range(2):
        play_round(pair, bet="500")
    assert bo.look().moves >= {"rebuy"} and "bet" not in bo.page.moves
    play_round([ann])
    assert bo.do("rebuy").values("data-chips", "[data-mine]") == ["1000"]


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("others", [0, 1])
def test_every_game_plays_a_match_and_shows_no_secret(ann, game, others):
    guests = [ann.host("Ann", game=game, rounds="5"), *(ann.invite("Bo") for _ in range(others))]
    ann.do("start")
    for number in range(1, 6):
        assert ("Last round" if number == 5 else f"Round {number} of 5") in ann.look().text(
            ".banner"
        )
        secrets = [room_of(ann).seed, *(guest.session["device"] for guest in guests)]
        assert not any(secret in guest.look().html for guest in guests for secret in secrets)
        play_round(guests)
        if "resign" in ann.page.moves:
            ann.play("resign")
    [winners] = guests[-1].look().values("data-winner")
    assert set(winners.split()) <= {"1", "2"} and not guests[-1].page.moves & {"bet", "deal"}
    assert [len(guest.rounds()) for guest in guests] == [5] * len(guests)
    assert guests[-1].open("/stats").status == ann.open(f"/history/{ann.rounds()[0]}").status == 200
    assert "Round 1 of 5" in ann.do("rematch").text(".banner")


def test_a_matchs_end_names_the_winner_the_best_and_the_luckiest(ann, rig):
    rig("TH KS 9C 6H QS TD " * 5)  # Ann surrenders rightly, and Bo is dealt 20
    ann.open("/preferences")
    ann.press("main .primary", coach="hints")
    bo = ann.host("Ann", rounds="5").invite("Bo")
    ann.do("start")
    for number in range(5):
        for guest in (ann, bo):
            guest.do("bet")
        assert not ann.look().all("[data-ev]")
        ann.play("surrender")
        bo.do("stand" if number < 4 else "surrender")
    page = ann.look()
    assert (page.values("data-winner"), page.text("#winner")) == (["2"], "Bo wins the match")
    assert (page.text("#played-best dd"), page.text("#luckiest dd")) == ("Ann", "Bo")
    assert page.text("#by-round td") == "1,010 995 1,020 990 1,030 985 1,040 980 1,035 975"
    assert len(page.values("data-seed")) == 1 and "rematch" not in bo.look().moves
    assert bo.play("leave").values("data-winner") == ["2"]
    assert ann.do("rematch").chips == [1000]


def test_a_match_ends_when_the_last_seat_with_chips_leaves(ann, rig):
    rig(ANN_WINS * 2)
    bo = ann.host("Ann", rounds="10").invite("Bo")
    ann.do("start")
    for _ in range(2):
        play_round([ann, bo], bet="500")
    assert not bo.look().moves & {"bet", "rebuy"}
    ann.do("leave")
    assert (bo.look().values("data-winner"), bo.page.message) == (["2"], "The match is over.")
    assert bo.play("rematch").chips == [1000]


@pytest.mark.parametrize("bet, moves", [("500", ""), ("250", ""), ("10", "leave")])
def test_a_new_name_is_no_way_to_rebuy_in_a_match(ann, rig, bet, moves):
    rig(ANN_WINS * 2)
    bo = ann.host("Ann", rounds="5").invite("Bo")
    ann.do("start")
    for _ in range(2):
        play_round([ann, bo], bet=bet)
    bo.do(moves)
    assert ("sit" in bo.page.moves) == (moves == "leave")
    assert "You have played this match as Bo" in bo.insist("sit", name="Bob").alert
    assert bo.page.one("#name")["value"] == "Bob"
    left = 1000 - 2 * int(bet)
    assert bo.insist("sit", name="Bo").values("data-chips", "[data-mine]") == [str(left)]
    assert ann.invite("Cy").page.values("data-chips", "[data-mine]") == ["1000"]


def test_a_device_adds_a_seat_to_a_match_only_until_it_is_dealt_in(ann, rig):
    rig("TH 6S TC 9H 6C 9D")
    ann.host("Ann", rounds="5").do("start")
    assert len(ann.do("sit", name="Al").values("data-seat", "[data-mine]")) == 2
    ann.do("bet")
    linked = Guest(ann.app).join(ann.code())
    linked.address = ann.address
    for device in (ann, linked):
        assert "cannot add a seat" in device.insist("sit", name="Cy").alert


def test_the_private_table_offers_a_match_on_one_page(ann):
    page = ann.sit_down("Ann", "Bo", soft17="hit")
    ann.open(page.one("#offer-a-match")["href"])
    page = ann.press("[name=here]")
    assert page.values("data-seat", "[data-mine]") == ["1", "2"] and "bet" in page.moves
    assert "Round 1 of 10" in page.text(".banner") and "hits soft 17" in page.text("#how")


def test_poker_hands_and_draws_are_hidden_from_other_devices_until_the_showdown(ann):
    bo = ann.host("Ann", game="poker").invite("Bo")
    first = ann.do("start deal").cards("#seat-1").split()
    hand = ann.play("draw", discard=first[:2]).cards("#seat-1").split()
    for page in (bo.look(), ann.invite().page):
        assert page.cards("#seat-1") == "back back back back back"
        assert page.message.startswith("Ann draws 2 cards.") and not page.all(
            "#seat-1 [data-category]"
        )
        assert not any(f"/{code}.svg" in page.html for code in {*first, *hand})
    assert bo.play("draw").cards("#seat-1").split() == hand


def test_set_is_a_race_of_six_in_which_a_late_claim_costs_nothing(ann):
    guests = [ann.host("Ann", game="set"), *(ann.invite(name) for name in "BCDEF")]
    assert "sit" not in ann.invite().page.moves
    ann.do("start deal")
    while "more" in ann.page.moves:
        ann.play("more")
    layout = ann.page.values("value", "[name=pick]")
    found = list(find_set(tuple(layout)))
    late, first, wrong = (guest.look().form("#do-claim", pick=found) for guest in guests[:3])
    guests[1].post(*first)
    assert guests[1].post(*first).text(".note") == ""
    assert "Too late" in ann.post(*late).text(".note")
    left = [card for card in layout if card not in found]
    no_set = next(trio for n in range(2, 9) if not find_set(trio := (*left[:2], left[n])))
    for _ in range(2):
        page = guests[2].post(wrong[0], wrong[1] | {"pick": list(no_set)})
    assert page.values("data-total") == ["0", "1", "-1", "0", "0", "0"]
    assert "Only the host" in guests[1].insist("resign").alert
    assert "B wins, 1 to 0." in ann.do("resign").message


def test_events_and_an_unchanged_page_say_only_the_version(pair):
    ann, _ = pair
    [version] = ann.look().values("data-version")
    events = ann.client.get(f"{ann.address}/events")
    assert (events.mimetype, events.text) == (
        "text/event-stream",
        f"retry: 1000\ndata: {version}\n\n",
    )
    assert ann.open(ann.address, since=version).status == 204
    ann.do("bet")
    assert ann.open(ann.address, since=version).status == 200
    assert "seed" not in json.dumps(ann.session) and ann.open("/t/nowhere/events").status == 404


def test_tables_are_limited_for_each_address(make_app):
    from webapp.config import RATES

    ann = Guest(make_app(rates=RATES | {"friends": "1/hour"}), REMOTE_ADDR="192.0.2.1").host("Ann")
    assert (ann.host("Ann").page.status, "open a shared table" in ann.page.alert) == (429, True)
