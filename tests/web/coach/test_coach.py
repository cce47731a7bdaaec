import subprocess
import sys

import pytest

from webapp.coach import judge


def values(page):
    return {found["data-move"]: float(found["data-ev"]) for found in page.all("[data-ev]")}


@pytest.mark.parametrize(
    ("cards", "moves", "said"),
    [
        (
            "TH 7C 2S TD",
            "stand",
            "Against a 7 the dealer busts only 26% of the time, so hit.",
        ),
        ("TH 7C 6S TD", "stand", "Wrong Standing cost 0.68 chips."),
        ("TH TC 9S TD", "stand", "Right Standing is the chart's move."),
        ("TH 4C 3S TD 2C", "hit", "the dealer busts 40% of the time, so stand"),
        ("6H 6C 5S TD 2C", "hit", "worth a second bet, so double."),
        ("TH AC 9S 5D", "insure", "30.7% of the unseen cards are tens"),
    ],
)
def test_review_gives_a_grade_a_cost_and_a_reason(visitor, cards, moves, said):
    visitor.sit_down("Ann", cards=cards)
    page = visitor.play(f"deal {moves}")
    assert said in page.text(".verdict")
    assert not values(page)


@pytest.mark.parametrize(
    ("standard", "cards", "move", "correct", "said"),
    [
        ("chart", "TH 4C 2S TD", "stand", ["yes"], "Right Standing is the chart's move."),
        ("chart", "TH 4C 2S TD", "hit", [], "Off the chart Hitting gained 0.01 chips."),
        ("chart", "AH 5C 2S TD", "hit", ["no"], "Wrong Hitting cost 0.03 chips."),
        ("exact", "TH 4C 2S TD", "stand", ["no"], "Close Standing cost 0.01 chips. It is the"),
        ("exact", "TH 4C 2S TD", "hit", ["yes"], "Best Hitting was right."),
        ("exact", "TH 7C 6S TD", "stand", ["no"], "Mistake Standing cost 0.68 chips."),
    ],
)
def test_right_and_wrong_follow_the_standard(visitor, rig, standard, cards, move, correct, said):
    rig(cards + " KH KS")
    visitor.open("/preferences")
    visitor.press("main .primary", standard=standard)
    visitor.open("/blackjack")
    page = visitor.play(f"deal {move}")
    assert page.values("data-correct") == correct
    assert page.text(".verdict").startswith(said)
    assert len(page.all(".side .bars tr")) == 4
    visitor.finish("stand" if move == "stand" or "2S TD" in cards else "hit")
    [round_id] = visitor.rounds()
    assert (
        visitor.open(f"/history/{round_id}").values("data-correct", ".decision:first-of-type *")
        == correct
    )


def test_the_mistake_filter_and_list_follow_the_standard_with_no_new_grading(visitor, rig):
    rig("TH 4C 2S TD 5H TH 7C 6S TD")
    visitor.open("/blackjack")
    visitor.play_rounds(2)
    second, first = visitor.rounds()
    assert (visitor.rounds(mistake=1), len(visitor.open("/mistakes").all(".round"))) == (
        [second],
        1,
    )
    visitor.open("/preferences")
    visitor.press("main .primary", standard="exact")
    assert visitor.rounds(mistake=1) == [second, first]
    assert len(visitor.open("/mistakes").all(".round")) == 2


def test_the_charts_move_is_never_worse_than_close_and_hints_say_when_it_changes(visitor):
    cards = "TH 2H 2D 2S 3H 3D AC 9S 3S 3C 4H 4D 4S 7D"  # 15 of the 39 unseen cards are tens
    visitor.sit_down(*"ABCDEF", decks="1", coach="hints", cards=cards)
    page = visitor.play("deal")
    assert "With these exact cards out, insuring would gain 0.77 chips" in page.text(".verdict")
    assert page.text("#do-insure small, #do-decline small") == "gains 0.77 ★ Chart's move"
    visitor.open("/preferences")
    visitor.press("main .primary", standard="exact")
    page = visitor.open("/blackjack")
    assert "The chart says decline, but the cards gone make insuring better" in page.text(
        ".verdict"
    )
    said = visitor.play("decline").text(".verdict:not(.hint)")
    assert said.startswith("A: Close Declining insurance cost 0.77 chips.")


def test_hints_show_the_calculators_values_for_the_cards_seen(visitor):
    visitor.sit_down("Ann", "Bo", coach="hints", decks="1", cards="8H 5D 6C 8S 5S KD")
    page = visitor.play("deal")
    assert page.values("value", ".best") == ["split"]
    assert values(page) == values(visitor.open("/calculator?hand=8+8&up=6&seen=5+5&decks=1"))


def test_hints_lead_with_words(visitor):
    visitor.sit_down("Ann", coach="hints", cards="TH 7C 6S TD")
    page = visitor.play("deal")
    assert page.text(".hint").startswith("Hint Hitting is the chart's move. Against a 7 the dealer")
    assert page.text("#do-hit small, #do-stand small") == "★ Chart's move costs 0.68"
    assert page.text(".strip .lines") == "Hint Hitting is the chart's move."


def test_only_affordable_moves_are_valued_in_mid_split_too(visitor):
    cards = "8H 6C 8S KD 8D"
    visitor.sit_down("Ann", coach="hints", cards=cards)
    poor = values(visitor.play("deal", bet_1="500"))
    assert set(values(visitor.play("split"))) == {"hit", "stand"}
    assert (
        poor["split"]
        == values(visitor.open("/calculator?hand=88&up=6&das=no&split_hands=2"))["split"]
    )
    visitor.open("/blackjack")
    visitor.play("leave")
    visitor.sit_down("Ann", cards=cards)
    again = values(visitor.play("deal split"))
    assert (
        again["split"]
        == values(visitor.open("/calculator?hand=88&up=6&seen=8&split_hands=3"))["split"]
    )


@pytest.mark.parametrize("hole_card", ["peek", "none"])
def test_even_money_is_worth_exactly_one_bet(visitor, hole_card):
    visitor.sit_down("Ann", coach="hints", cards="AH AC KS", hole_card=hole_card)
    page = visitor.play("deal")
    assert values(page) == pytest.approx({"insure": 1, "decline": 1.5 * (1 - 95 / 309)}, abs=1e-9)
    assert page.text("#do-insure").startswith("Even money")


def test_the_mode_and_the_count_switch_in_mid_round_on_the_same_shoe(visitor, monkeypatch):
    visitor.sit_down("Ann", cards="2H 5C 3S KD 4C")
    step = visitor.play("deal").step
    assert values(visitor.press("#coach-hints"))
    page = visitor.press("#count")
    assert page.text(".count p") == "Running count +3 · True count +0.5 by Hi-Lo"
    assert (page.text(".count td"), page.step) == ("24 23 23 24 23 24 24 24 24 96", step)
    visitor.press("#coach-off")
    monkeypatch.delattr(judge, "hint")
    page = visitor.play("hit stand")
    assert (page.status, page.text(".verdict")) == (200, "")


def test_commands_that_play_no_round_do_not_wait_for_numpy():
    code = "import sys, webapp.cli, webapp.store.upkeep.restore; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_calculator(visitor):
    page = visitor.open("/calculator?hand=T+6&up=T")
    assert set(values(page)) == {"hit", "stand", "double", "surrender"}
    assert "Surrendering is best" in page.text()
    assert values(visitor.open("/calculator", hand="K♠, six of hearts", up="qd")) == values(page)
    assert set(values(visitor.open("/calculator?hand=7+7+7&up=T"))) == {"stand"}


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("hand=A+K&up=5", "is a blackjack"),
        ("hand=T+9+5&up=5", "is bust with 24"),
        ("hand=A+A&up=A&seen=A+A&decks=1", "impossible: 5 aces"),
        ("hand=T&up=5", "A hand has 2"),
        ("hand=16+vs+10&up=5", "against '10'. Clear one"),
        ("hand=T+6&up=", "one card"),
        ("hand=T+6&up=5&decks=7", "no choice for decks"),
    ],
)
def test_the_calculator_answers_in_a_sentence_where_there_are_no_values(visitor, query, said):
    page = visitor.open(f"/calculator?{query}")
    assert (said in page.text(), values(page)) == (True, {})


def test_the_calculator_says_what_it_understood(visitor):
    page = visitor.open("/calculator", hand="16 vs 10", seen="eight 10s, A")
    assert values(page) == values(visitor.open("/calculator?hand=T6&up=T&seen=TTTTTTTTA"))
    assert "a typical hard 16" in page.text(".understood")
    assert "Also out of the shoe: 1 × ace, 8 × 10." in page.text(".understood")
    assert visitor.open("/calculator?hand=1X&up=5").alert.startswith("'1X' is not a card")


def test_every_total_is_answered_with_a_hand_of_that_total(visitor):
    for kind, lowest in (("hard", 4), ("soft", 12)):
        for total in range(lowest, 22):
            page = visitor.open("/calculator", hand=f"{kind} {total}", up="11")
            assert page.text(".spot .tag").lower().removesuffix(" dealer") in (
                f"{kind} {total}",
                "21",
            )
            assert values(page)


def test_the_picker_needs_no_typing_and_the_chart_button_keeps_the_rules(visitor):
    def press(selector, **changes):
        path, fields = visitor.page.form(selector, **changes)
        return visitor.open(path, **fields)

    visitor.open("/calculator")
    for pick in ("hand 5", "hand", "hand 8", "hand 8", "up 2", "up 10", "seen A"):
        assert press(f"[name=pick][value='{pick}']").alert == ""
    assert visitor.page.values("value", "input:not(#pasted)") == ["8 8", "10", "A"]
    assert "Splitting is best" in press("main .primary").text()
    assert "hits soft 17" in press("[formaction='/strategy']", soft17="hit").text()


def test_each_cell_links_to_a_hand_that_agrees_and_another_is_explained(visitor):
    for cell in visitor.open("/strategy").all("[data-row^=hard]"):
        worth = values(visitor.open(cell.a["href"]))
        assert max(worth, key=worth.get) == cell["data-move"].split("-")[0], cell
        assert visitor.page.text("#differs") == ""
    said = visitor.open("/calculator?hand=T+2&up=4").text("#differs")
    assert said.startswith("The chart says stand for hard 12 against a 4")
    assert "hitting is better by 0.08% of the bet" in said


def test_a_table_links_to_its_chart_and_each_cell_to_the_calculator(visitor):
    [link] = visitor.sit_down("Ann", soft17="hit").values("href", '.links [href^="/strategy"]')
    page = visitor.open(link)
    assert len(page.all("[data-row][data-up][data-move]")) == 330
    cell = page.one('[data-row="pair-8"][data-up="A"]')
    assert (cell["data-move"], cell.text.strip()) == ("surrender-else-split", "Rp")
    assert 0.5 < float(*page.values("data-edge")) < 0.55
    assert "Surrendering is best" in visitor.open(cell.a["href"]).text()


@pytest.mark.parametrize(
    ("cards", "move", "rules", "said"),
    [
        ("TH AC 6S 9D", "decline stand", {}, "Played on at its best, it loses 51.6%"),
        (
            "6H TC 5S 9D",
            "double",
            {"hole_card": "none"},
            "blackjack 8% of the time, and with no hole",
        ),
        (
            "8H TC 8S 9D",
            "split",
            {"hole_card": "none", "surrender": "none"},
            "takes both bets, so hit",
        ),
        ("TH TC 2S 5D", "double", {"hole_card": "none"}, "One card loses more often than it wins"),
    ],
)
def test_a_reason_names_the_true_cause(visitor, cards, move, rules, said):
    visitor.sit_down("Ann", cards=cards, **rules)
    assert said in visitor.play(f"deal {move}").text("[data-correct=no]")
