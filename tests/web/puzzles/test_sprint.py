import pytest

from webapp.training.puzzles import bank, sprint


@pytest.fixture
def runner(learner, clock):
    clock(0)
    learner.open("/puzzles/sprint")
    learner.play("start")
    return learner


def seconds_left(page):
    return float(page.values("data-seconds-left")[0])


def test_the_server_keeps_the_clock_and_a_wrong_answer_costs_time(runner, clock):
    assert seconds_left(runner.page) == 180
    clock(20)
    assert seconds_left(runner.answer()) == 160
    assert seconds_left(runner.answer(False)) == 150
    assert "That cost 10 seconds" in runner.page.text("[data-correct=no]")
    clock(169)
    assert seconds_left(runner.open("/puzzles/sprint")) == 1
    clock(170)
    late = runner.answer()
    assert (late.values("data-score"), len(late.all(".reviewed"))) == (["1"], 1)
    assert runner.rating == 1000


def test_start_in_another_tab_and_an_old_answer_change_nothing(learner, clock):
    clock(0)
    start = learner.open("/puzzles/sprint").form("[value=start]")
    first = learner.post(*start)
    right = first.form(f"[name=move][value={learner.right}]")
    second = learner.answer(False)
    clock(5)
    for page in (learner.post(*start), learner.post(*right)):
        assert (page.cards(), seconds_left(page)) == (second.cards(), 165)
        assert page.text("#so-far") == "0 right"


def test_the_best_is_kept_even_if_the_player_walks_away(runner, clock):
    runner.answer()
    runner.answer()
    clock(500)
    assert runner.open("/puzzles/sprint").text("[data-best]") == "That is your best yet."
    runner.play("start")
    runner.answer()
    clock(1000)
    page = runner.open("/puzzles/sprint")
    assert (page.values("data-score"), page.text("[data-best]")) == (["1"], "Your best is 2.")


def test_the_puzzles_rise_with_the_score_and_none_comes_twice(runner, monkeypatch):
    picked, pick = [], bank.pick
    monkeypatch.setattr(bank, "pick", lambda *a: picked.append(pick(*a)) or picked[-1])
    for __ in range(30):
        runner.answer()
    assert len({puzzle.key for puzzle in picked}) == 30
    assert max(p.rating for p in picked[:5]) + 600 < min(p.rating for p in picked[-5:])


def test_a_sprint_has_an_end_however_fast_the_answers_come(learner, monkeypatch):
    monkeypatch.setattr(sprint, "MOST_PUZZLES", 3)
    learner.open("/puzzles/sprint")
    learner.play("start")
    assert [learner.answer().values("data-score") for __ in range(3)] == [[], [], ["3"]]
