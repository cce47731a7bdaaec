import pytest

from tests.learner import Learner, perfectly


@pytest.fixture
def learner(app):
    return Learner(app)


def never_doubling_soft_hands(learner, number):
    is_soft_double = learner.right == "double" and learner.cell[0].startswith("soft")
    return "hit" if is_soft_double else learner.right


def test_a_perfect_player_is_ready(learner):
    assert len(learner.under(decks="2", soft17="hit").sit("/train/test", perfectly)) == 60
    assert (learner.page.values("data-ready"), learner.page.text("#price")) == (
        ["yes"],
        "0.00 chips",
    )
    assert "You have passed the test" in learner.open("/learn").text()


def test_a_missing_rule_fails_is_priced_at_the_players_bet_and_can_be_drilled(learner):
    learner.sit("/train/test", never_doubling_soft_hands)
    assert learner.page.values("data-ready") == ["no"]
    at_ten = float(learner.page.text("#price").split()[0])
    assert 0.5 < at_ten < 1.5
    learner.open("/blackjack")
    learner.play("deal", bet_1="100")
    page = learner.open("/train/test")
    assert float(page.text("#price").split()[0]) == pytest.approx(10 * at_ten, abs=0.06)
    learner.open(page.one("main .primary")["href"])
    assert (learner.cell[0][:4], learner.right) == ("soft", "double")


def test_reload_and_back_change_no_answer_and_nothing_gives_a_verdict_away(learner):
    learner.open("/train/test")
    start = learner.page.form("[value=start]")
    first = learner.post(*start)
    assert learner.open("/train/test").cards() == learner.post(*start).cards() == first.cards()
    back = learner.page.form(f"#do-{learner.right}")
    second = learner.play(learner.wrong)
    assert learner.post(*back).cards() == second.cards()
    assert learner.mastery() == {}
    learner.open("/train/test")
    while learner.page.has("[data-question]"):
        learner.play(learner.right)
    assert learner.page.text(".headline") == "59 of 60 right"
    assert learner.post(*back).text(".headline") == "59 of 60 right"


def test_it_can_be_started_again_and_other_rules_do_not_lose_it(learner):
    learner.open("/train/test")
    learner.play("start hit hit")
    page = learner.open("/train/test", decks="1")
    assert learner.open(page.one(".card-box .note a")["href"]).text(".study-bar span") == "3 of 60"
    assert learner.press("[name=again]").text(".study-bar span") == "1 of 60"


def test_a_perfect_test_leaves_no_cell_marked_as_missed(learner):
    learner.sit("/train/test", perfectly)
    assert set(learner.mastery().values()) == {"known"}


def test_the_list_of_lessons_goes_by_the_latest_test(learner):
    learner.sit("/train/test", perfectly)
    learner.sit("/train/test", never_doubling_soft_hands)
    assert "You did not pass your last test" in learner.open("/learn").text()


def test_its_errors_are_drilled_whatever_sitting_was_under_way(learner):
    learner.open("/train", deck="pairs")
    learner.answer(is_right=False)
    learner.open("/train", deck="weak")
    learner.answer(is_right=False)
    missed = set()

    def note_misses(learner, number):
        move = never_doubling_soft_hands(learner, number)
        missed.update([learner.cell] * (move != learner.right))
        return move

    learner.sit("/train/test", note_misses)
    link = learner.page.one("main .primary")["href"]
    assert learner.open(link).text(".study-bar span") == "1 of at most 20"
    asked = [(learner.cell, learner.answer())[0] for _ in missed]
    assert set(asked) == missed
    assert learner.open(link).text(".study-bar span") == f"{len(missed) + 1} of at most 20"


def test_a_test_is_thrown_away_only_after_a_question(learner):
    learner.open("/train/test")
    assert "throws away your 2 answers" in learner.play("start hit hit").text(".asking-first")
    assert learner.page.has(".asking-first:not([open]) [name=again]")
