"""The wait for a puzzle's answer with the next puzzle, against the trainer's, and when cold."""

import tempfile
import time
from random import Random
from statistics import median
from types import SimpleNamespace

from benchmarks.harness import Player, Server, fresh_server
from benchmarks.request_cost import QUESTION
from tests.browser.student import chart_move
from tests.learner import fields_for, worth_in
from tests.visitor import Page

ANSWERS, RESTARTS, RIGHT = 400, 20, 0.8


def parsed(html):
    return Page(SimpleNamespace(status_code=200, text=html))


def wait(player, path, *forms):
    start = time.perf_counter()
    for form in forms:
        player.request(path, form, direct=True)
    return time.perf_counter() - start


def question(learner):
    if not QUESTION.search(learner.page):
        learner.request("/train", {"move": "next"}, direct=True)
    move = chart_move(*QUESTION.search(learner.page).groups(), learner.legal_moves)
    if learner.generator.random() >= RIGHT:
        move = "stand" if move == "hit" else "hit"
    return wait(learner, "/train", {"move": move})


def answer(solver, oracle):
    """Another server is asked, so that the one being timed learns nothing."""
    worth = worth_in(parsed(solver.page).one("[data-puzzle]"), lambda p: parsed(oracle.request(p)))
    return fields_for((max if solver.generator.random() < RIGHT else min)(worth, key=worth.get))


def main():
    with tempfile.TemporaryDirectory() as folder, fresh_server() as other:
        oracle = Player(other.port, None)
        with Server(folder) as site:
            learner, solver = (Player(site.port, Random(1)) for __ in range(2))
            learner.request("/train")
            solver.request("/puzzles")
            questions, puzzles = [], []
            for __ in range(ANSWERS):
                questions.append(question(learner))
                oracle.connect(other.port)
                puzzles.append(wait(solver, "/puzzles", answer(solver, oracle), {"move": "next"}))
        cold, instant = [], []
        for __ in range(RESTARTS):
            oracle.connect(other.port)
            with Server(folder) as site:
                solver.connect(site.port)
                solver.request("/puzzles")
                cold.append(wait(solver, "/puzzles", answer(solver, oracle), {"move": "next"}))
            form = answer(solver, oracle)
            with Server(folder) as site:
                solver.connect(site.port)
                instant.append(wait(solver, "/puzzles", form, {"move": "next"}))
    waits = {
        "trainer": questions,
        "puzzle": puzzles,
        "a new server's first answer": cold,
        "one sent as it starts": instant,
    }
    print(f"{'':28}{'median':>9}{'worst':>10}{'ratio':>7}")
    for name, each in waits.items():
        ratio = median(each) / median(questions)
        print(f"{name:28}{median(each) * 1e3:6.1f} ms{max(each) * 1e3:7.1f} ms{ratio:7.2f}")


if __name__ == "__main__":
    main()
