import pytest

from tests.learner import Learner
from webapp.model.games.blackjack.rules import Rules
from webapp.training.lessons import figures, lesson
from webapp.training.lessons.curriculum import LESSONS, Round


@pytest.fixture
def learner(app):
    return Learner(app)


def choose(learner, move):
    return learner.press(f"button[name=move][value='{move}']")


def right_move(learner, slug):
    if learner.page.has("[data-question]"):
        return learner.right
    if "next" in learner.page.moves:
        return "next"
    return lesson.load(learner.store, learner.first_player, slug)[1].right_move


@pytest.mark.sampled(every=3)
@pytest.mark.parametrize("slug", LESSONS)
def test_a_lesson_explains_every_wrong_move_and_is_passed_only_by_right_ones(learner, slug):
    learner.open(f"/learn/{slug}")
    corrected = set()
    while not learner.page.has("#passed"):
        right, spot = right_move(learner, slug), learner.page.cards(".felt")
        for move in sorted(learner.page.moves - {right}) if spot not in corrected else ():
            page = choose(learner, move)
            assert page.values("data-correct") == ["no"] and page.cards(".felt") == spot
            assert "under 0.1%" not in page.text(".talk") and "-" not in page.text(".talk")
        corrected |= {spot} if right != "next" else set()
        assert learner.page.text(".talk, .reading")
        choose(learner, right)
    assert learner.open("/learn").values("data-lesson", "[data-done]") == [slug]
    learner.open(f"/learn/{slug}")
    assert "next" in learner.play("start").moves
    assert learner.open("/learn").values("data-lesson", "[data-done]") == [slug]


@pytest.mark.parametrize("slug", LESSONS)
def test_each_round_uses_just_its_own_cards_and_any_advice_names_the_charts_move(learner, slug):
    learner.open(f"/learn/{slug}")
    learner.play("next")
    while not learner.page.has("#passed"):
        page, right = (
            lesson.load(learner.store, learner.first_player, slug)[1].page,
            right_move(learner, slug),
        )
        if isinstance(page, Round) and right == "next":
            assert sorted(learner.page.cards(".felt").split()) == sorted(page.cards.split())
        elif advised := learner.page.text(".talk p > b:not(.grade)"):
            assert advised == {"decline": "No thanks"}.get(right, right.capitalize())
        choose(learner, right)


def test_a_missed_check_comes_back_and_the_place_is_kept(learner):
    learner.open("/learn/pairs")
    while "Check" not in learner.page.text(".talk"):
        choose(learner, right_move(learner, "pairs"))
    missed, stale = learner.page.cards(), learner.page.form("#do-stand")
    learner.play("split")
    assert learner.post(*stale).cards() == learner.open("/learn/pairs").cards() == missed
    asked = []
    while not learner.page.has("#passed"):
        asked += [learner.page.cards()] * ("Check" in learner.page.text(".talk"))
        choose(learner, right_move(learner, "pairs"))
    assert asked[-1] == missed


def test_the_rules_and_figures_are_the_engines(learner):
    assert "Split 9s against 2 to 6, 8 and 9." in learner.open("/learn/pairs").text()
    assert "against 9 to ace, and hard 15 against 10." in learner.open("/learn/surrender").text()
    assert (
        learner.open("/learn/dealer").text(".busts td") == "35% 37% 40% 42% 42% 26% 24% 23% 23% 17%"
    )
    assert figures.cost_of_never("surrender") == pytest.approx(
        figures.edge(Rules.parse("surrender=none")) - figures.edge(), rel=0.01
    )
    assert learner.open("/learn/poker").status == 404


def test_the_lobby_knows_a_newcomer_from_a_returning_player(learner):
    page = learner.open("/")
    assert page.text(".hero .actions") == "Play blackjack"
    assert page.text("main h2") == "New to blackjack? More games"
    learner.open("/learn/basics")
    while not learner.page.has("#passed"):
        choose(learner, right_move(learner, "basics"))
    assert learner.open("/").values("href", "#study a")[0] == "/learn/dealer"
    learner.open("/blackjack")
    learner.play_rounds(1)
    page = learner.open("/")
    assert page.text(".hero .primary") == "Continue playing"
    assert page.text("main h2") == "What next More games"
    assert {"/learn/dealer", "/history/session"} < set(page.values("href", "#study a"))
