from decimal import Decimal
from random import Random

import pytest

from tests.visitor import Visitor
from webapp.tables import dealing

LOSS = "TH TC 8S 9D "


def test_a_first_visit_is_one_click_from_a_hand(visitor):
    page = visitor.open("/blackjack")
    assert (page.text(".name"), page.chips, page.values("value", "#bet-1")) == (
        *("Player 1", [1000], ["10"]),
    )
    assert len(visitor.play("deal").cards("[data-seat]").split()) == 2


def test_two_seats_take_turns(visitor):
    visitor.sit_down("Ann", "Bo", cards="AH 9S 7C 6D 7S JD 2H KH")
    page = visitor.play("deal", bet_2="20")
    assert (page.cards("[data-dealer]"), page.chips) == ("7C back", [990, 980])
    assert page.text("[aria-current] .total") == "Soft 17"
    assert page.message.startswith("Ann to play.")
    assert visitor.play("hit").message.startswith("Ann draws a 2 of hearts: soft 19. Ann to play.")
    assert visitor.play("stand").values("data-seat", "[aria-current=true]") == ["2"]
    page = visitor.play("hit")
    assert page.message.endswith("Ann wins 10: 19 beats 17. Bo busts with 26 and loses 20.")
    assert (page.values("data-net"), page.chips) == (["10", "-20"], [1010, 980])
    assert page.values("value", ".bet input") == ["10", "20"]
    assert (page.text(".swing"), page.text(".recent")) == ("Up 10 Down 20", "W L")


@pytest.mark.parametrize(
    ("cards", "moves", "rules", "message"),
    [
        ("AH 9C KS 7D", "", {}, "You win 15: blackjack pays 3 to 2."),
        ("AH 9C KS 7D", "", {"blackjack_pays": "6:5"}, "You win 12: blackjack pays 6 to 5."),
        ("TH 6C 2S TD KC", "stand", {}, "You win 10: the dealer busts with 26."),
        ("TH TC 9S 9D", "stand", {}, "You push: both have 19."),
        (LOSS, "surrender", {}, "You surrender and lose 5, half the bet."),
        ("TH AC 9S KD", "insure", {}, "Insurance wins 10. In all, you break even."),
        ("AH AC KS 5D", "insure", {}, "You take even money and win 10."),
        ("AH AC KS 5D", "insure", {"blackjack_pays": "6:5"}, "loses 5. In all, you win 7."),
        (
            "AH 7C AS TD KC 5D",
            "split",
            {},
            "even against the dealer's 17: won with 21, lost with 16.",
        ),
    ],
)
def test_each_result_says_who_won_what_and_why(visitor, cards, moves, rules, message):
    visitor.sit_down("Ann", cards=cards, **rules)
    assert visitor.play(f"deal {moves}").message.endswith(message)


@pytest.mark.parametrize(
    ("bet", "cause"),
    [
        ("-5", "negative"),
        ("501", "limit"),
        ("abc", "not a bet"),
        ("NaN", "not a bet"),
        ("2.5", "whole"),
    ],
)
def test_a_bad_bet_is_answered_beside_its_field_and_changes_nothing(visitor, bet, cause):
    step = visitor.sit_down("Ann", "Bo").step
    page = visitor.play("deal", bet_1="25", bet_2=bet)
    assert cause in page.text('[data-seat="2"] [role=alert]')
    assert (page.values("value", ".bet input"), page.step) == (["25", bet], step)
    assert visitor.open("/blackjack").step == step


@pytest.mark.parametrize("hole", ["7D", "KD"])
def test_even_money_shows_what_is_paid(visitor, hole):
    visitor.sit_down("Ann", cards=f"AH AS KS {hole}")
    page = visitor.play("deal insure", bet_1="100")
    assert (page.text(".outcome"), page.chips) == ("Even money +100", [1100])


def test_insurance_shows_its_amount_and_the_seat_what_it_came_to(visitor):
    visitor.sit_down("Ann", cards="TH AS KS 7D")
    assert visitor.play("deal", bet_1="25").text("#do-insure").startswith("Insure 12.5")
    page = visitor.play("insure stand")
    assert page.text(".hand .outcome") == "Win"
    assert page.text(".net") == "+12.5 in all Hand won 25, insurance lost 12.5."


def test_a_move_that_only_chips_forbid_says_so(visitor):
    visitor.sit_down("Ann", cards="8H 6C 8S TD 8D 2C", double="10-11")
    page = visitor.play("deal split", bet_1="400")
    assert (page.text(".short"), "split" in page.moves) == ("Split needs 400 chips", False)
    assert visitor.play("hit").text(".short") == ""


def test_a_double_and_a_split_each_add_a_stack(visitor):
    visitor.sit_down("Ann", cards="8H 6C 8S TD 3C 9D 2C")
    stacks = [len(visitor.play(move).all(".circle .pile")) for move in ("deal", "split", "double")]
    assert (stacks, visitor.page.text(".amount b")) == ([1, 2, 3], "30")


@pytest.mark.parametrize(
    ("cards", "moves", "moment"),
    [
        ("AH 9C KS 7D", "", "Blackjack!"),
        ("AH AC KS 7D", "insure", ""),
        ("6H 9C 5S TD TS", "double", "Double wins 20"),
        ("TH 6C 9S TD TS", "stand", "Dealer busts"),
        ("TH 6C 6S TD TS", "hit", "Bust"),
        (LOSS, "stand", ""),
    ],
)
def test_a_rounds_moment(visitor, cards, moves, moment):
    visitor.sit_down("Ann", cards=cards)
    assert visitor.play(f"deal {moves}").text(".moment") == moment


def test_the_last_rounds_link_to_the_history(visitor):
    visitor.sit_down("Ann", cards=f"{LOSS} AH 9C KS 7D")
    page = visitor.play("deal stand deal")
    assert page.text(".last-rounds") == "Blackjack: 21 against 16 +15 Lose: 18 against 19 −10"
    assert page.values("href", ".last-rounds a") == [f"/history/{n}" for n in visitor.rounds()]


def test_a_switch_with_an_expired_session_leads_back_to_the_table(visitor):
    form = visitor.open("/blackjack").form("#coach-hints")
    page = Visitor(visitor.app).post(*form)
    assert ("earlier visit" in page.text(".note"), "deal" in page.moves) == (True, True)


def test_everyone_sitting_out_is_refused(visitor):
    visitor.sit_down("Ann", "Bo")
    assert "sitting out" in visitor.play("deal", bet_1="", bet_2="0").text(
        "[data-seat] [role=alert]"
    )


def test_a_broke_seat_rebuys_and_the_history_shows_it(visitor, rig):
    rig(LOSS * 3)
    visitor.sit_down("Ann")
    visitor.play_rounds(1, bet_1="$500")
    assert visitor.play_rounds(1, bet_1=" 400.0 ").values("value", "#bet-1") == ["100"]
    assert "rebuy" not in visitor.page.moves
    assert "more than this seat's 100" in visitor.play("deal", bet_1="101").alert
    assert "still has chips" in visitor.press("#do-shuffle", move="rebuy", seat="1").alert
    assert visitor.play_rounds(1, bet_1="100").message.endswith("out of chips: rebuy to play on.")
    assert "Rebuy to play on" in visitor.play("deal").alert
    page = visitor.play("rebuy")
    assert (page.chips, page.text(".swing")) == ([1000], "Down 1,000")
    assert "Rebuy: Ann took 1,000 more chips" in visitor.open("/history").text()
    assert len(visitor.rounds()) == 3
    assert sum(Decimal(row["net"]) + Decimal(row["rebuy"]) for row in visitor.csv_rows()) == 0


def test_a_friend_joins_leaves_and_returns_with_their_chips_on_the_same_shoe(visitor, rig):
    rig(LOSS)
    shoe = visitor.open("/blackjack").values("data-commitment")
    visitor.play("join", **{"new-name": " Bo "})
    visitor.play_rounds(1, bet_1="0")
    assert visitor.press(".sheet .seat-2 [value=unseat]").text(".name") == "Player 1"
    page = visitor.play("join", **{"new-name": "BO"})
    assert (page.text(".name"), page.chips) == ("Player 1 Bo", [1000, 990])
    assert page.values("data-commitment") == shoe
    page = visitor.play("join", **{"new-name": "bo"})
    assert ("already at this table" in page.alert, page.values("value", "[aria-invalid]")) == (
        *(True, ["bo"]),
    )
    for _ in range(5):
        page = visitor.play("join", **{"new-name": ""})
    assert "join" not in page.moves
    assert "seats are taken" in visitor.press("#do-shuffle", move="join").alert


def test_the_number_of_players_is_limited(visitor, monkeypatch):
    monkeypatch.setattr("webapp.tables.roster.MOST_PLAYERS", 2)
    visitor.sit_down("Ann", "Al")
    assert "up to 2 players" in visitor.play("join", **{"new-name": "Bo"}).alert
    assert visitor.open("/high-low").status == 200


def test_a_renamed_player_keeps_chips_and_history_at_every_table(visitor, rig):
    rig(LOSS)
    visitor.open("/high-low")
    visitor.open("/blackjack")
    visitor.play_rounds(1)
    page = visitor.play("rename", name_1="<b>李雷</b>")
    assert (page.text(".name"), page.chips) == ("<b>李雷</b>", [990])
    assert visitor.open("/high-low").text(".name") == "<b>李雷</b> Player 2"
    assert len(visitor.rounds(player="<b>李雷</b>")) == 1


def test_the_shoe_is_replaced_as_a_round_ends_or_a_seat_joins(visitor):
    first = visitor.sit_down("Ann", decks="1").values("data-commitment")
    while visitor.page.values("data-commitment") == first:
        visitor.play_rounds(1)
    assert visitor.page.text(".shoe") == "Fresh shoe"
    dealt = [len(played["cards"]) for played in visitor.export()["rounds"]]
    assert sum(dealt[:-1]) < 39 <= sum(dealt)
    visitor.sit_down(*"ABCDEF", cards="TH TC 8S 9D 9H 9C 9S 8D 8H 8C TD TS KH KD")
    practice = visitor.play_rounds(1, **{f"bet_{n}": "0" for n in range(3, 7)})
    assert visitor.play("join").values("data-commitment") != practice.values("data-commitment")


def test_the_cut_is_used_as_typed_and_only_on_an_untouched_shoe(visitor):
    visitor.open("/blackjack")
    assert "at most 100" in visitor.play("deal", cut="x" * 101).alert
    visitor.play("deal", cut=' Zoë "7" ')
    assert visitor.finish().one("[name=cut]") is None
    visitor.play_rounds(1, cut="too late")
    assert visitor.play("shuffle").one("[name=cut]")
    assert visitor.open("/fairness").values("data-cut") == ["", ' Zoë "7" ']


def test_presets_fill_the_fields_and_the_table_prints_the_rules(visitor):
    shoe = visitor.open("/blackjack").values("data-commitment")
    assert visitor.sit_down("", "Ann", "", "Bo").values("data-commitment") == shoe
    visitor.open("/blackjack/setup")
    page = visitor.press("[value=two-decks]", player_3="Cy")
    assert page.text("[aria-pressed=true]") == "Two decks Edge 0.38%"
    page = visitor.press("[name=player-1]")
    assert page.text(".name") == "Ann Bo Cy"
    assert "Dealer hits soft 17" in page.text(".arc")
    assert page.text(".small-print").startswith("2 decks")
    assert page.values("data-commitment") != shoe


@pytest.mark.parametrize(
    ("names", "fields", "cause"),
    [
        (["Ann", "ANN"], {}, "already"),
        (["x" * 21], {}, "at most 20"),
        ([" "], {}, "at least one"),
        (list("ABCDEFGH"), {}, "at most 7"),
        (["Ann"], {"decks": "7"}, "'7' is no choice for decks"),
        (["Ann"], {"cards": "AS 1X"}, "'1X' is not a card"),
        (["Ann"], {"cards": "AS AS", "decks": "1"}, "one deck holds only one"),
    ],
)
def test_a_refused_set_up_keeps_what_was_typed(visitor, names, fields, cause):
    page = visitor.sit_down(*names, **fields)
    assert cause in page.alert
    assert page.values("value", "#player-1, #cards") == [names[0], fields.get("cards", "")]
    assert visitor.open("/blackjack").text(".name") == "Player 1"


def test_practice_leaves_the_real_table_untouched(visitor, rig):
    rig(LOSS)
    visitor.sit_down("Ann")
    real = visitor.play_rounds(1)
    page = visitor.sit_down("Ann", "Bo", cards="AS AH 9C KS KH 9D", decks="2")
    assert (page.text(".practice"), page.chips) == ("Practice", [1000, 1000])
    visitor.play("deal")
    visitor.play("rename", name_1="Cy")
    assert visitor.play("leave").text(".table") == real.text(".table")


def test_nothing_that_would_undo_a_round_is_accepted_in_one(visitor, rig):
    rig(LOSS)
    visitor.open("/blackjack")
    page = visitor.play("deal")
    causes = dict.fromkeys(("deal", "shuffle", "rebuy", "join", "unseat", "rename"), "is in play")
    causes |= {"leave": "no practice to leave", "split": "not allowed now", "x": "not allowed now"}
    for move, cause in causes.items():
        assert move not in page.moves
        assert cause in visitor.post(*page.form("#do-hit", move=move, seat="1")).alert, move
    assert "round is in play" in visitor.sit_down("Ann", decks="2").alert
    assert "round is in play" in visitor.sit_down("Ann", cards="AS").alert
    assert visitor.open("/blackjack").step == page.step
    assert "Continue your round" in visitor.open("/").text(".hero")


def test_swapping_the_unseen_cards_changes_nothing_that_the_browser_receives(
    make_app, tmp_path, rig, monkeypatch
):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    monkeypatch.setattr("os.urandom", bytes)
    monkeypatch.setattr(dealing, "new_seed", lambda: "0" * 64)

    def received(name, hole, later):
        monkeypatch.setattr("secrets.token_bytes", Random(1).randbytes)
        rig(f"8H 5D TC 8S 6D {hole} 2C 3C {later}")
        visitor = Visitor(make_app(f"sqlite:///{tmp_path}/{name}"))
        pages = [visitor.sit_down("Ann", "Bo", coach="hints"), visitor.press("#count")]
        pages += [visitor.play(move) for move in ("deal", "split", "hit")]
        pages += [visitor.open(path) for path in ("/", "/history", "/history.json", "/fairness")]
        assert pages[4].values("data-ev")
        assert "0" * 64 not in str([page.html for page in pages]) + str(visitor.session)  # the seed
        return [(page.html, list(page.response.headers)) for page in pages], visitor.cookie

    assert received("one", "KD", "4S 4H 9C") == received("two", "4S", "9C AS KD")


def test_a_split_seat_has_one_net_with_its_parts_in_words(visitor):
    visitor.sit_down("Ann", cards="8H AC 8S 7D 8D 3C KH TD 9S")
    page = visitor.play("deal insure split split double stand stand")
    assert page.text(".hand .outcome") == "Win Push Lose"
    said = "+5 in all One hand won 20, one lost 10, one pushed, insurance lost 5."
    assert (page.text(".net"), page.values("data-net")) == (said, ["5"])


def test_a_shuffle_is_announced_and_leads_to_the_old_shoes_seed(visitor):
    page = visitor.sit_down("Ann", decks="1")
    [first] = page.values("data-commitment")
    while visitor.page.values("data-commitment") == [first]:
        assert not visitor.page.has(".shuffled")
        visitor.play_rounds(1)
    assert "Shuffled" in visitor.page.text("[data-announce]")
    page = visitor.open(visitor.page.one(".shuffled a")["href"])
    assert page.one("[data-commitment]") is page.one(f'[data-commitment="{first}"][data-seed]')
    visitor.open("/blackjack")
    assert visitor.play("shuffle").one(".shuffled")


def test_a_seed_that_was_asked_for_comes_first_however_many_shoes_are_newer(visitor):
    [real] = visitor.open("/blackjack").values("data-commitment")
    for _ in range(9):
        visitor.sit_down("Ann", cards="AS")
    visitor.play("leave")
    visitor.open("/fairness")
    page = visitor.play("shuffle")
    assert page.values("data-commitment").index(real) == 0 and page.has("#retired [data-seed]")
    assert page.values("data-commitment").count(real) == 1
