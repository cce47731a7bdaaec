import pytest

from webapp.model.cards import codes
from webapp.model.errors import Refusal
from webapp.model.reading.poker_text import read_showdowns

FIRST, SECOND = "AH KD 9C 5S 2H", "QS QD TH 4C 3D"
HISTORY = """Hand #1: Hold'em No Limit
Seat 1: North (1500 in chips)
Dealt to North [Ah Kd]
North: raises 40 to 60
*** FLOP *** [2c 7d Ts]
North: shows [Ah Kd] (high card Ace)
*** SUMMARY ***
Total pot 120 | Rake 0
Board [2c 7d Ts 3h 9s]
Seat 1: North (button) showed [Ah Kd] and lost with high card Ace
Seat 2: South Pole (big blind) showed [Qs Qd] and won (120) with a pair of Queens
Seat 3: East folded before Flop"""
FOLDED = "Hand #2: Hold'em\nDealt to North [4h 4d]\nNorth: folds\nEast collected 30"


def read(text):
    [hands] = read_showdowns(text).showdowns
    return [(hand.name, " ".join(codes(hand.cards))) for hand in hands]


@pytest.mark.parametrize(
    ("form", "names"),
    [
        ("North: {}\nSouth Pole: {}.", ["North", "South Pole"]),
        ("Ann has {}\nBo has {}", ["Ann", "Bo"]),
        ("Black: {}  White: {}", ["Black", "White"]),
        ("Player 1: {} Player 2: {}", ["Player 1", "Player 2"]),
        ("1. Ann: {} vs. Bo: {}", ["Ann", "Bo"]),
        *(
            (form, ["", ""])
            for form in ("1. {}\n2) {}", "{} vs {}", "{} and {}", "{} | {}", "{} {}")
        ),
        ("```\n- {}\n# the better one\n* {}\n```", ["", ""]),
    ],
)
def test_two_hands_however_they_are_set_out(form, names):
    assert read(form.format(FIRST, SECOND)) == list(zip(names, (FIRST, SECOND), strict=True))


@pytest.mark.parametrize(
    "typed", ["HA DK C9 S5 H2", "A h K d 9 c 5 s 2 h", "AH, KD, 9C, 5S and 2H."]
)
def test_one_hand_however_its_cards_are_spelled(typed):
    assert read(typed) == [("", FIRST)]


@pytest.mark.parametrize(
    "text",
    [
        "Board: 2c 7d Ts 3h 9s\nNorth: Ah Kd\nSouth Pole: Qs Qd",
        "North: AhKd vs South Pole: QsQd\nFlop: 2c 7d Ts\nTurn: 3h\nRiver: 9s",
        HISTORY,
    ],
)
def test_a_board_is_shared(text):
    board = "2C 7D TS 3H 9S"
    assert read(text) == [("North", f"AH KD {board}"), ("South Pole", f"QS QD {board}")]


def test_ten_cards_a_line_are_duels():
    duels = read_showdowns(f"{FIRST} {SECOND}\n{SECOND} vs {FIRST}\n" * 500).showdowns
    assert [first.best.strength > second.best.strength for first, second in duels] == [
        False,
        True,
    ] * 500


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{FIRST} {SECOND}\n{FIRST}", "Line 2: line 1 is a duel"),
        (f"{FIRST} QS and QD TH 4C 3D", "this one has 10"),
        ("Board: 2c 7d Ts\nAh Kd Qs Qd", "Line 2: With a board, a hand has two cards"),
        ("Board: 2c 7d Ts\n2c Kd", "Line 2: The 2 of clubs is in this hand twice"),
        ("Board: 2c 7d\nAh Kd", "A board has 3 to 5"),
        (f"{HISTORY}\n{HISTORY}", "second (deal|board)"),
        (f"{HISTORY}\n{FOLDED}", "Line 13: that is a second deal"),
        (f"{HISTORY}\n*** FLOP *** [2d 3d 4d]", "Line 13: that is a second board"),
        ("Board: 2c 7d Ts\nAnn: Ah Kd\nAnn: Qs Qd", "Line 3: Ann has a second hand"),
        (FOLDED, "no showdown"),
        (HISTORY.partition("*** SUMMARY")[0], "no line with the whole board"),
        ("Board: 2c 7d Ts\nAnn shows [As Ks]\nBob: 7h 2x", "Line 3: '2x' is not a card"),
        ("Board: 2c 7d Ts\nAnn shows [As Ks]\nBob: 7x 2x", "Line 3: '7x' is not a card"),
        (f"{FIRST}\n# {SECOND}", "Line 2: '#' is not a card"),
        ("Flop: 2c 7d Ts\nTurn: As Ks\nAnn: Qs Qd", "Line 2: the turn is 1"),
        ("North:", "Line 1: A hand has 5 to 7 cards; this one has 0"),
        (f"{FIRST} {SECOND}\n" * 5001, "Line 5001: .* 5,000 duels"),
    ],
    ids=range(17),
)
def test_refusals(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_showdowns(text)


@pytest.mark.parametrize(
    ("form", "name"),
    [
        ("{name}: shows [9c 9h]", "Ann[uk]"),
        ("{name}: shows [9c 9h]\nSeat 1: {name} (button) showed [9c 9h] and won", "Ann (x)"),
        ("{name}: shows [9c 9h]", "River Rat"),
        ("{name}: 9c 9h", "River Rat"),
        ("{name} has 9c 9h", "Turn Up"),
        ("{name} shows 9c 9h", "Ann"),
        ("#1 9c 9h", ""),
    ],
)
def test_no_name_hides_a_hand(form, name):
    text = f"Board [Qc 8c 8d 8h 5h]\n{form.format(name=name)}\nBob: shows [4s 6s]"
    assert [(who, cards[:5]) for who, cards in read(text)] == [(name, "9C 9H"), ("Bob", "4S 6S")]
