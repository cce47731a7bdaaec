"""At a table with friends, the right seat wins, and nothing happens to anyone without a word."""

import pytest

from tests.guest import Guest, play_out, play_round
from webapp.friends import seating
from webapp.friends.rights import HOST_ABSENT_SECONDS
from webapp.store import Unavailable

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


def told(guest):
    return guest.look().text(".notices")


@pytest.mark.parametrize(
    ("game", "cards", "winners", "said"),
    [
        ("high-low", "2H KS", "2", "Computer wins the match"),
        ("high-low", "KS 2H", "1", "Ann wins the match"),
        ("high-low", "KS KH", "1 2", "Ann and Computer share the match"),
        ("poker", "2H AS 4C KS 6D QS 8H JS 9C TS", "2", "Computer wins the match"),
        ("classic", "", "2", "Computer wins the match"),  # Ann passes on no cards
        ("ace-of-spades", "2H", "1", "The match is over"),
    ],
)
def test_the_computer_is_ranked_like_anyone(ann, rig, game, cards, winners, said):
    rig(cards)
    ann.host("Ann", game=game, rounds="5").do("start")
    for _ in range(5):
        play_round([ann])
    page = ann.look()
    assert (page.values("data-winner"), page.text("#winner")) == ([winners], said)
    assert bool(page.one(".cup")) == (game != "ace-of-spades")
    assert "Computer" not in ann.do("rematch").text(".people")


@pytest.mark.parametrize(
    ("comes_after", "bets", "winner"),
    [(0, "00000", "1"), (0, "11000", "1"), (0, "10101", "2"), (2, "000", "1"), (2, "111", "2"),
     (3, "11", "1")],
)  # fmt: skip
def test_only_a_seat_that_played_half_the_rounds_can_win(ann, rig, comes_after, bets, winner):
    rig("TH KH QH JH " * 6 + "TS KS QS JS " * 2)  # all have 20, and give up half of their bets
    assert "at least 3 of the 5 rounds" in ann.host("Ann", rounds="5").page.text()
    assert "at least 3 of the 5 rounds" in ann.do("start").message
    for _ in range(comes_after):
        play_round([ann], prefer="surrender")
    bo, is_late = ann.invite(), comes_after > 2
    assert ("too late to win" in bo.page.text(".advice")) == is_late
    assert ("but not win" in bo.play("sit", name="Bo").text(".notices")) == is_late
    for bet in bets:
        bo.do("bet", bet_2=bet)
        ann.do("bet")
        play_out([ann, bo], prefer="surrender")
    assert ann.look().values("data-winner") == [winner]
    assert ("too few rounds" in ann.page.text(".podium")) == (winner == "1")


def test_a_round_that_the_table_played_for_a_seat_does_not_count(ann, rig):
    rig("2H AS 4C KS 6D QS 8H JS 9C TS")
    ann.host("Ann", game="poker", rounds="5").invite("Bo")
    ann.do("start")
    for _ in range(5):
        ann.do("deal draw skip")
    assert (ann.page.values("data-winner"), "5 wins" in ann.page.text(".podium")) == (["1"], True)


def test_bets_are_called_hidden_only_where_another_device_bets(ann):
    assert "cannot see" not in ann.host("Ann", "Al", rounds="5").do("start").message
    ann.invite("Bo")
    assert "Other devices cannot see them" in ann.look().message


def test_once_the_host_has_gone_a_player_calls_the_rematch(ann, clock):
    clock(0)
    bo = ann.host("Ann", game="high-low", rounds="5").invite("Bo")
    ann.do("start" + " deal" * 5)
    assert "rematch" not in bo.look().moves and "so can you" in bo.page.text(".podium")
    clock(HOST_ABSENT_SECONDS)
    assert "rematch" not in ann.invite().page.moves
    page = bo.do("rematch")
    assert not page.has("[data-winner]") and "close" in page.moves
    assert "Bo took over as host" in told(ann)


def test_a_turn_starts_afresh_after_a_restart_and_then_runs_out(database_url, make_app, clock):
    clock(0)
    ann = Guest(make_app(database_url)).host("Ann", game="classic", clock="10")
    ann.do("start deal")
    clock(300)
    page = ann.going_to(make_app(database_url)).look()
    assert ("stand" in page.moves, page.text("[role=timer]")) == (True, "10")
    assert "the clock started again" in told(ann)
    clock(310)
    assert told(ann) == "Time ran out. The table stood for Ann."


def test_a_turn_starts_afresh_after_the_database_was_away(make_app, clock, monkeypatch):
    def refuse():
        raise Unavailable("locked")

    clock(0)
    ann = Guest(make_app()).host("Ann", game="classic", clock="10")
    ann.do("start deal")
    clock(8)
    with monkeypatch.context() as outage:
        outage.setattr(ann.store.backend, "turn_to_write", refuse)
        assert ann.play("hit").status == 503
    clock(20)
    assert "stand" in ann.look().moves


def test_a_page_says_when_the_offer_to_take_over_is_due(pair, clock):
    clock(0)
    ann, bo = pair
    ann.do("lock")
    clock(100)
    assert (bo.look().values("data-renew-in"), ann.look().values("data-renew-in")) == (["80.0"], [])
    clock(180)
    bo.do("take-over")
    assert told(ann) == "Bo took over as host while you were away."


def test_a_game_of_set_can_be_returned_to_and_ends_when_all_have_left(ann):
    guests = [ann.host("Ann", game="set"), *(ann.invite(name) for name in "BCDEF")]
    layout = ann.do("start deal").cards(".layout")
    guests[1].do("leave")
    assert guests[1].page.values("value", "#name") == ["B"]
    assert "claim" in guests[1].play("sit").moves and guests[1].page.cards(".layout") == layout
    for guest in guests:
        guest.do("leave")
    assert len(ann.rounds()) == 1
    assert ann.do("sit", name="Ann").moves >= {"deal", "close"}


@pytest.mark.slow
def test_chips_are_kept_however_many_others_come_and_go(pair, monkeypatch):
    ann, bo = pair
    play_round(pair)
    bo.do("leave")
    for number in range(15):
        guest = ann.invite(f"Guest {number}")
        play_round([ann, guest])
        guest.do("leave")
    monkeypatch.setattr(seating, "MOST_AWAY", 16)
    assert "seats nobody new" in ann.invite("Cy").page.alert
    assert bo.do("sit", name="Bo").values("data-chips", "[data-mine]") == ["990"]


def test_a_phone_that_is_linked_to_the_shared_screen_takes_a_seat(ann):
    bo = ann.host().invite("Bo")
    ann.do("start")
    phone = ann.invite()
    phone.join(ann.code())
    assert phone.look().text("#host-move-here") == "Be the host on this device"
    phone.play("sit", name="Ann")
    assert (phone.seats, ann.seats, bo.seats) == (["2"], [], ["1"]) and "close" in ann.page.moves


def test_whoever_is_removed_or_made_host_is_told_until_they_next_act(pair):
    ann, bo = pair
    cy = ann.invite("Cy")
    ann.look()
    ann.press("#person-3 [value=remove]")
    ann.do("leave")
    assert (told(cy), told(bo)) == ("The host removed Cy from the table.", "You are now the host.")
    assert not any(guest.session["device"] in bo.page.html for guest in (bo, cy))
    bo.do("bet")
    assert (told(bo), told(ann)) == ("", "") and "removed" in told(cy)


def test_everyone_hears_of_a_skip_and_its_player_even_after_play_has_gone_on(pair):
    ann, bo = pair
    ann.do("bet")
    ann.do("skip")
    assert told(ann) == told(bo) == "The host did not wait. The round was dealt without Bo."
    ann.do("stand")
    assert told(ann) == "" and "without Bo" in told(bo)


def test_when_everyone_bets_0_they_are_told_and_asked_again(pair):
    ann, bo = pair
    ann.do("bet", bet_1="0")
    assert told(ann) == "" and ann.page.text("#do-deal small") == "0 is placed"
    bo.do("bet", bet_2="0")
    assert told(ann).startswith("Everyone bet 0") and "Your bet" in ann.page.text(".banner")
    play_round(pair)
    assert (told(ann), len(ann.rounds())) == ("", 1)


@pytest.mark.parametrize(("rounds", "asks"), [("5", True), ("0", False)])
def test_a_seat_in_a_match_is_given_up_only_after_a_question(ann, rounds, asks):
    ann.host("Ann", rounds=rounds).invite("Bo")
    page = ann.do("start")
    for move in ("leave", "remove"):
        assert bool(page.one(f"[value={move}]").find_parent(class_="asking-first")) == asks


def test_a_shuffle_is_announced_to_everyone(pair):
    ann, bo = pair
    assert not bo.look().one(".shuffled")
    ann.do("shuffle")
    assert bo.look().one(".shuffled")
