from random import Random

import pytest

from benchmarks import ladder
from webapp.coach.duel import values
from webapp.coach.duel.levels import LEVELS
from webapp.coach.duel.review import judge
from webapp.model.duel import BETS, Decision, Position, replayed
from webapp.web.duel import messages
from webapp.web.duel.views import LESSON
from webapp.web.rendering.sentences import as_text

MOVE = {"rounds": 1, "lead": 45, "first_bet": 60, "second_bet": 100, "turn": "second"}
MOVE |= {"first": "T T", "second": "T 8", "up": "7"}


def chances(page):
    rows = page.all("tr[data-chance]")
    return {row.get("data-bet") or row["data-move"]: float(row["data-chance"]) for row in rows}


def test_it_gives_each_bets_chance_for_either_seat(visitor):
    first = chances(visitor.open("/duel/study", rounds=3, lead=-40))
    assert first == pytest.approx(values.chances(Position(3, -40))) and len(first) == 10
    second = chances(visitor.open(visitor.page.one("[data-bet='70'] a")["href"]))
    assert max(second.values()) == pytest.approx(1 - first["70"])


@pytest.mark.parametrize(
    "typed",
    [
        {"first": "20", "second": "hard 18"},
        {"first": "T A 9"},
        {"first": "K♠ q♥", "second": "9, 9", "up": "7d"},
        {"lead": "+45", "first_bet": " $60", "turn": "Second ", "rounds": "１"},
    ],
)
def test_a_position_may_be_typed_in_the_usual_ways(visitor, typed):
    clean = chances(visitor.open("/duel/study", **MOVE))
    assert chances(visitor.open("/duel/study", **MOVE | typed)).items() >= clean.items()
    assert "Standing never wins." in visitor.page.text("#answer") and clean["stand"] == 0


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"rounds": "0"}, "1 to 10 rounds"),
        ({"rounds": "2.5"}, "1 to 10 rounds"),
        ({"lead": "7"}, "multiple of 5"),
        ({"lead": "9" * 40}, "at most 5,000"),
        ({"lead": "lots"}, "not a number"),
        ({"first_bet": "55"}, "in tens"),
        ({"second_bet": ""}, "needs both bets"),
        ({"first": "", "second": "", "up": ""}, "both hands"),
        ({"first": "T"}, "2 to 22 cards"),
        ({"second": "T " * 999}, "more than a hand"),
        ({"up": "7 8"}, "one card"),
        ({"turn": "third"}, "first, second"),
        ({"second": "A K"}, "no move to make"),
        ({"first": "T T 5 T"}, "takes no card"),
        ({"turn": "first", "second": "5 3 2"}, "just two cards"),
        ({"turn": "first", "first_ended": "double"}, "after its turn"),
        ({"first_split": "9 T"}, "same card"),
        ({"first_split": "T"}, "two cards or more"),
        ({"second": "A 5", "second_split": "A"}, "Split aces"),
        ({"insured": "both"}, "only against an ace"),
        ({"up": "A", "asked": "insurance", "insured": "second"}, "yet to answer"),
    ],
)
def test_a_bad_position_says_why_and_keeps_what_was_typed(visitor, typed, cause):
    page = visitor.open("/duel/study", **MOVE | typed)
    assert page.response.status_code == 422 and cause in page.alert and not page.has("#answer")
    for field in page.all("form input"):
        assert field["value"] == str((MOVE | typed).get(field["name"], ""))


def test_every_choice_in_real_duels_has_a_verdict_and_each_big_gap_a_reason():
    chance, said = Random(2), set()
    for __ in range(25):
        for judged in ladder.play(chance.choices(list(LEVELS.values()), k=2), chance).decisions:
            position = judged.decision.position
            for choice in values.chances(position):
                other = judge(Decision(position, choice))
                said.add(text := as_text(messages.verdict(other)))
                assert text.endswith(".") and "%(" not in text
                assert not (other.is_mistake and "little in it" in text)
    assert all(any(words in text for text in said) for words in ("Suppose", "Ahead,", "Behind,"))


@pytest.mark.parametrize(
    ("share", "shown"), [(0, "0%"), (1, "100%"), (0.004, "0.4%"), (0.9996, "99.96%"), (0.5, "50%")]
)
def test_only_what_is_certain_is_shown_so(share, shown):
    assert messages.chance(share) == shown


def test_the_lessons_claims_are_the_solutions(visitor):
    page = visitor.open("/duel/lesson")
    ahead, behind, early, double = (values.chances(position) for position in LESSON.values())
    assert [float(c) for c in page.values("data-chance", "#ahead tr")] == pytest.approx(
        [*ahead.values()]
    )
    assert values.best_choice(LESSON["ahead"]) == "90"
    assert [LESSON["ahead"].lead_if(90, result, result) for result in (1, -1)] == [15, 15]
    assert all(LESSON["ahead"].lead_if(10, own, 1) < 0 for own in (1.5, 1, 0, -1, 2))
    assert int(values.best_choice(LESSON["behind"])) <= 60
    assert behind["90"] <= min(behind.values()) + values.TIE
    assert behind["50"] >= max(behind.values()) - 0.001 and LESSON["behind"].lead_if(50, -1, -1) > 0
    assert spread(early) < spread(ahead) / 10
    assert double["stand"] == 0 and round(1 / double["double"]) == 5
    assert values.best_choice(LESSON["double"]) == "double"
    assert max(values.leads_if_standing(LESSON["double"])) == -5


def spread(found):
    return max(found.values()) - min(found.values())


def test_bets_matter_most_in_the_last_three_rounds():
    def at_stake(rounds):
        positions = [
            Position(rounds, lead, (bet,), 1) for lead in range(-50, 55, 5) for bet in BETS
        ]
        return sum(spread(values.chances(position)) for position in positions)

    by_round = [at_stake(rounds) for rounds in range(1, 6)]
    assert by_round == sorted(by_round, reverse=True) and sum(by_round[:3]) > 3 * sum(by_round[3:])


def test_two_hands_win_or_lose_together_more_often_than_not():
    opening, mules = Position(5, 0), [LEVELS[2]] * 2
    nets = [replayed(opening, ladder.play_round(opening, mules, str(n))).nets for n in range(1500)]
    both_win, both_lose = (sum(min(way * a, way * b) > 0 for a, b in nets) for way in (1, -1))
    assert both_win + both_lose > 0.55 * len(nets) and both_lose > both_win
