import pytest

from tests.learner import Learner, perfectly
from tests.store.rows import row_counts
from webapp.store.upkeep.sweep import sweep
from webapp.training.strategy.memory import DAY


@pytest.fixture
def learner(either_app):
    return Learner(either_app)


def test_it_asks_at_once_and_a_right_answer_brings_the_next_question(learner):
    page = learner.open("/train")
    assert page.cards("[data-question]") and not page.has("[name^=bet]")
    assert learner.open("/train").cards() == page.cards()
    first, page = learner.cell, learner.play(learner.right)
    assert page.values("data-correct") == ["yes"] and learner.cell != first
    assert learner.mastery() == {first: "known"}


def test_a_wrong_answer_shows_the_right_one_its_reason_its_cost_and_its_row(learner):
    learner.open("/train", deck="pairs")
    (row, up), right, cards = learner.cell, learner.right, learner.page.cards()
    page = learner.play(learner.wrong)
    said = page.text("[data-correct=no]")
    assert f": {right}. " in said and said.endswith("of the bet.") and page.cards() == cards
    assert page.values("data-row", ".talk td") == [row] * 10
    assert page.values("data-up", ".talk [aria-current]") == [up]
    assert (page.moves, page.one("[data-question]")) == ({"next"}, None)
    assert learner.play("next").one("[data-question]")
    assert learner.mastery() == {(row, up): "learning"}


def test_a_sitting_ends_and_the_next_goes_on_with_its_deck_its_rules_and_its_last_miss(learner):
    learner.under(soft17="hit").open("/train", deck="soft", soft17="hit")
    for _ in range(19):
        learner.answer()
    missed, page = learner.cell, learner.play(learner.wrong)
    assert (page.text("h1"), page.values("data-correct")) == ("19 of 20 right", ["no"])
    assert "hits soft 17" in learner.play("next").text(".small-print")
    cells = [(learner.cell, learner.answer())[0] for _ in range(12)]
    assert missed in cells[1:] and {row[:4] for row, _ in cells} == {"soft"}


def test_it_uses_the_tables_rules_and_other_rules_reopen_only_cells_that_change(learner):
    learner.under(surrender="none").sit_down("Ann", surrender="none")
    assert "no surrender" in learner.open("/train", deck="surrender").text(".talk")
    while len(learner.mastery()) < 18:
        learner.open("/train", deck="surrender")
        for _ in range(6):
            assert "surrender" not in learner.page.moves
            learner.answer()
    known, with_surrender = learner.mastery(), learner.mastery(surrender="late")
    changed = {cell for cell in known if with_surrender.get(cell) != "known"}
    assert changed == {("hard-15", "T"), ("hard-16", "9"), ("hard-16", "T"), ("hard-16", "A")}


def test_a_second_tap_or_an_old_page_changes_nothing_and_keeps_the_verdict(learner):
    learner.open("/train", deck="hard")
    cell, right = learner.cell, learner.right
    forms = [learner.page.form(f"#do-{move}") for move in (learner.wrong, right)]
    page = [learner.post(*form) for form in forms][-1]
    assert page.values("data-correct") == ["no"] and "already answered" in page.text(".note")
    assert learner.mastery() == {cell: "learning"}


def test_two_decks_in_two_tabs_leave_each_other_alone(learner):
    learner.open("/train", deck="soft")
    form = learner.page.form(f"#do-{learner.right}")
    learner.open("/train", deck="pairs")
    learner.answer()
    assert learner.post(*form).values("data-correct") == ["yes"]


def test_refusals_name_their_cause(learner):
    assert "Pick from all, hard" in learner.open("/train", deck="spades").alert
    assert "no choice for decks" in learner.open("/train/test", decks="7").alert
    assert learner.open("/train", deck=" HARD ").status == 200
    assert "'split' is not allowed" in learner.press("#do-hit", move="split").alert
    assert learner.mastery() == {}


@pytest.mark.parametrize("coach", ["review", "off"])
def test_a_mistake_at_the_table_feeds_the_weak_deck_until_it_is_got_right(
    learner, rig, coach, monkeypatch
):
    monkeypatch.setattr("webapp.history.grading.MOMENT", 60)
    assert "no mistakes to practise" in learner.open("/train", deck="weak").text(".talk")
    rig("AH 4C 7S TD KH")
    learner.sit_down("Ann", coach=coach)
    learner.play("deal stand")
    page = learner.open("/mistakes")
    assert "doubl" not in page.text().lower()
    learner.open(page.one("main .primary")["href"])
    cells = []
    while learner.page.has("[data-question]"):
        cells.append(learner.cell)
        learner.play(learner.right)
    assert (cells[0], cells[-1], len(cells)) == (("soft-18", "4"), ("soft-18", "4"), 5)
    assert "You now get those hands right" in learner.page.text()
    assert learner.mastery()["soft-18", "4"] == "known"


def test_practice_feeds_nothing(learner):
    learner.sit_down("Ann", cards="AH 4C 7S TD KH")
    learner.play("deal stand")
    assert learner.mastery() == {}


def test_the_lobby_counts_reviews_and_the_trainer_asks_them_first(learner, clock):
    clock(0)
    learner.open("/train")
    missed = learner.cell
    learner.answer(is_right=False)
    for _ in range(12):
        learner.answer()
    assert "review" not in learner.open("/").text("#study")
    clock(DAY - 3600)
    assert "1 review due" in learner.open("/").text("#study")
    learner.open("/train")
    assert learner.cell == missed


def test_progress_survives_a_restart_and_a_sweep_and_goes_with_everything(
    database_url, make_app, clock
):
    learner = Learner(make_app(database_url))
    learner.sit("/daily", perfectly)
    learner.open("/train")
    learner.answer()
    known = learner.mastery()
    clock(40 * DAY)
    sweep(learner.store)
    assert learner.going_to(make_app(database_url)).mastery() == known != {}
    assert row_counts(learner.store)["attempts"] == 1
    learner.open("/train")
    form = learner.page.form("#do-hit")
    stale = Learner(learner.app, learner.cookie)
    learner.open("/history/delete")
    learner.press(".danger")
    assert learner.mastery() == {} and not any(row_counts(learner.store).values())
    assert stale.post(*form).values("data-correct") == []
    assert row_counts(learner.store)["memories"] == 0


def test_progress_merges_and_then_follows_both_devices(either_app, clock):
    clock(0)
    laptop, phone = Learner(either_app), Learner(either_app)
    laptop.sit("/daily", lambda learner, number: learner.wrong)
    clock(1)
    phone.sit("/daily", perfectly)
    phone.open("/train", deck="pairs")
    phone.answer()
    later = phone.mastery()
    assert "Merge two histories" in phone.redeem(laptop.code()).text("h1")
    phone.play("confirm")
    assert laptop.mastery() == phone.mastery() == later
    assert phone.open("/daily").values("data-score") == ["0"]
    phone.open("/train", deck="hard")
    phone.answer(is_right=False)
    assert "learning" in laptop.mastery().values()
