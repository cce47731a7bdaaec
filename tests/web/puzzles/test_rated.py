import pytest

from tests.learner import Learner
from tests.mover import Mover
from tests.visitor import Visitor
from webapp.training.puzzles import bank
from webapp.training.puzzles.puzzle import AS_GOOD, KINDS


def of_theme(theme):
    return [puzzle for puzzle in bank.puzzles() if puzzle.theme == theme]


def solve(learner, *verdicts):
    learner.open("/puzzles")
    for is_right in verdicts:
        learner.answer(is_right)
    return learner


def test_one_tap_from_the_lobby_asks_and_an_answer_moves_the_rating(learner):
    assert learner.open(learner.open("/").one("#puzzles")["href"]).values("data-rating") == ["1000"]
    won = learner.give(learner.right)
    assert (won.values("data-correct"), won.moves) == (["yes"], {"next"})
    assert not won.has("[data-puzzle]")
    learner.play("next")
    lost = learner.give(learner.wrong)
    [high], [low] = (map(int, page.values("data-rating")) for page in (won, lost))
    assert lost.values("data-correct") == ["no"] and high > max(low, 1000)
    assert learner.rating == low


@pytest.mark.parametrize("theme", KINDS)
def test_every_answer_is_marked_as_the_calculator_or_the_study_values_it(app, set_puzzle, theme):
    puzzles = of_theme(theme)
    for puzzle in (puzzles[0], puzzles[len(puzzles) // 2], puzzles[-1]):
        set_puzzle(puzzle)
        learner = Learner(app)
        learner.sit_down("Ann", decks="8", soft17="hit", surrender="none")
        asked = learner.open("/puzzles")
        assert asked.values("data-puzzle") == [KINDS[theme]]
        assert sorted(asked.cards().split()) == sorted(
            [*puzzle.hand, *puzzle.up.split(), *puzzle.seen]
        )
        worth = learner.worth
        least = max(worth.values()) - AS_GOOD * (puzzle.kind == "duel")
        assert asked.moves == (set(worth) if puzzle.hand else {"bet"})
        for answer, value in worth.items():
            page = learner.give(answer)
            assert page.values("data-correct") == ["yes" if value >= least else "no"]
            assert len(page.all(".talk .bars tr")) == len(worth)
            learner.play("next")
        linked = learner.open(page.one(".study-it")["href"])
        shown = linked.values("data-ev") or linked.values("data-chance", ".choices tr")
        assert sorted(map(float, shown)) == sorted(worth.values())


@pytest.mark.sampled(every=40)
@pytest.mark.parametrize("part", range(40))
def test_every_puzzle_explains_a_right_answer_and_a_wrong_one(learner, set_puzzle, part):
    for puzzle in bank.puzzles()[part::160]:
        set_puzzle(puzzle)
        wrong = next(each for each in puzzle.choices if each not in puzzle.answers)
        learner = Learner(learner.app)
        learner.open("/puzzles")
        for answer in (puzzle.answers[-1], wrong):
            assert learner.give(answer).text("[data-correct]").count(".") >= 2
            learner.play("next")


def test_a_rules_puzzle_names_the_rule_and_says_whether_it_changes_the_chart(learner, set_puzzle):
    hits_17 = [puzzle for puzzle in of_theme("dealers-rule") if puzzle.rules == "soft17=hit"]
    set_puzzle(next(puzzle for puzzle in hits_17 if not puzzle.is_by_the_chart))
    assert "hits soft 17" in learner.open("/puzzles").text(".setting")
    assert "That changes the usual chart's move" in learner.give(learner.wrong).text(".talk")


def test_reload_back_and_a_second_tab_give_no_second_try(learner):
    asked = learner.open("/puzzles")
    right, wrong = learner.right, learner.wrong
    assert learner.open("/puzzles").cards() == asked.cards()
    rating = learner.give(wrong).values("data-rating")
    again = learner.post(*asked.form(f"[name=move][value={right}]"))
    assert (again.values("data-correct"), again.values("data-rating")) == (["no"], rating)
    old_cookie = Learner(learner.app, learner.cookie)
    assert old_cookie.open("/puzzles").cards() == learner.open("/puzzles").cards() != asked.cards()


@pytest.mark.parametrize(("typed", "cause"), [("35", "tens"), ("500", "100"), ("", "bet")])
def test_a_bet_that_cannot_be_made_is_refused_kept_and_costs_nothing(
    learner, set_puzzle, typed, cause
):
    set_puzzle(of_theme("duel-bet")[0])
    learner.open("/puzzles")
    page = learner.play("bet", bet_1=typed)
    assert (page.status, page.one("#bet-1")["value"]) == (422, typed) and cause in page.alert
    assert page.values("data-rating") == ["1000"]
    assert learner.play("bet", bet_1=f" {learner.right} ").values("data-correct") == ["yes"]


def test_the_rating_page_has_the_graph_and_the_weakest_theme_first(learner, set_puzzle):
    assert not learner.open("/puzzles/rating").has(".rating-graph")
    set_puzzle(of_theme("hard")[0])
    solve(learner, True, True)
    set_puzzle(of_theme("pair")[0])
    solve(learner, True, False, False, True)
    page = learner.open("/puzzles/rating")
    assert page.values("data-theme") == ["pair", "hard"]
    assert page.text("[data-theme] td:last-child") == "1 of 3 3 of 3"
    assert len(page.values("points", ".rating-graph .actual")[0].split()) == 7


def test_two_on_one_screen_each_have_a_rating(learner):
    learner.sit_down("Ann", "Bo")
    ann = solve(learner, True).rating
    learner.open("/puzzles")
    assert learner.switch_to("Bo").values("data-rating") == ["1000"]
    assert solve(learner, False).rating < 1000 < ann
    learner.open("/puzzles")
    assert learner.switch_to("Ann").values("data-rating") == [str(ann)]


def test_linking_keeps_the_rating_that_rests_on_more_puzzles(app):
    laptop, phone = solve(Learner(app), True), solve(Learner(app), False, False)
    rating = phone.rating
    phone.join(laptop.code())
    assert laptop.rating == phone.rating == rating


def test_a_rating_and_a_best_sprint_are_exported_imported_and_deleted(learner, make_app):
    rating = solve(learner, True, False, True).rating
    learner.open("/puzzles/sprint")
    learner.play("start")
    learner.answer()
    other = Mover(make_app())
    other.bring(learner.client.get("/history.json").data)
    assert other.open("/puzzles/rating").text() == learner.open("/puzzles/rating").text()
    assert (other.rating, other.open("/puzzles/sprint").values("data-best")) == (rating, ["1"])
    other.open("/history/delete")
    other.press("main .danger")
    assert (other.rating, other.open("/puzzles/sprint").values("data-best")) == (1000, [])


def test_a_look_at_the_other_pages_stores_nothing(app):
    visitor = Visitor(app)
    for path in ("/puzzles/rating", "/puzzles/sprint", "/daily"):
        assert visitor.open(path).status == 200
    assert "device" not in visitor.session
