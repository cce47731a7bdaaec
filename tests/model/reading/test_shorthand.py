"""Rules can be pasted as players write them."""

import pytest

from webapp.model.errors import Refusal
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import Rules


def read(text):
    fields = INFO.set_up.read_pasted(text)
    return Rules.chosen(fields).text, fields.get("penetration")


@pytest.mark.parametrize(
    "text",
    [
        "6D H17 DAS LS RSA 75%",
        "  6d, h17, das, ls, rsa, 75 %.\n",
        "6D/H17/DAS/LS/RSA/75%",
        "6D - H17 - DAS - LS - RSA - pen 75%",
        "\ufeff\uff16\uff24\u00a0H17 DAS LS RSA 75%",
        '"6-deck, 3 to 2 (H17, DOA, DAS, LS, RSA) 75% penetration"',
        "Six decks, dealer hits soft 17, double after split, late surrender and resplit aces, 75%",
    ],
)
def test_one_game_in_many_spellings(text):
    assert read(text) == ("soft17=hit&resplit_aces=yes", "75")


@pytest.mark.parametrize(
    ("text", "rules", "penetration"),
    [
        ("DD H17", "decks=2&soft17=hit&das=no&surrender=none", None),
        (
            "SD 6:5 D10 no DAS",
            "decks=1&blackjack_pays=6:5&double=10-11&das=no&surrender=none",
            None,
        ),
        ("8D ENHC OBO ES10 DAS CSM", "decks=8&surrender=early-ten&hole_card=obo", "0"),
        (
            "D9-11 DAS LS SP3 HSA 6CC",
            "double=9-11&split_hands=3&hit_split_aces=yes&charlie=6",
            None,
        ),
        ("Free Bet Blackjack (H17)", INFO.set_up.presets["free-bets"].text, None),
        ("European", INFO.set_up.presets["no-hole-card"].text, None),
        (
            "European, 8 decks, OBBO",
            "decks=8&double=9-11&split_hands=2&surrender=none&hole_card=obo",
            None,
        ),
        ("6D,S17,DAS,5/6", "surrender=none", "83"),
        ("4.5/6 DS LS 3/2", "", "75"),
        ("7.5/8 DAS LS", "decks=8", "90"),
        ("3:2 payout, 75% dealt, dealer stands on 17, double down after split, LS", "", "75"),
        ("6:5 BJ, DAS, surrender not offered", "blackjack_pays=6:5&surrender=none", None),
        ("DAS: yes RSA: no Surrender: no", "surrender=none", None),
        ("- DAS\n- no RSA\n- LS", "", None),
    ],
)
def test_other_games(text, rules, penetration):
    assert read(text) == (rules, penetration)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("6D S17 DAS no RSA/LS", "not clear if"),
        ("no RSA and surrender", "not clear if"),
        ("6D S17 +DAS -RSA", "Write no before"),
        ("+ DAS - RSA", "Write no before"),
        ("6D [ ] LS", "is no rule"),
        ("LS: no DAS", "is no rule"),
        ("8D 5/6", "disagrees"),
        ("6D 1.5/6", "not what is cut off"),
        ("DAS/RSA not offered", "not clear if"),
        ("6D no (DAS, LS)", "is no rule"),
        ("DAS (no) LS", "is no rule"),
        ("6D H18", "h18.* is no rule"),
        ("6D H17 S17", "s17.* disagrees"),
        ("7D", "no choice for decks"),
        ("6D 7:5", "no choice for blackjack_pays"),
        ("6D 1.5 decks cut", r"1\.5.* is no rule"),
        ("6D ES", "needs a dealer with no hole card"),
        ("Spanish 21 6D", "does not deal Spanish 21"),
        (", ,", "names no rule"),
        ("6D " * 200, "at most 300"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)
