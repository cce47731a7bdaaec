"""Where the ratings of simulated solvers end, and how soon they get there."""

from random import Random
from statistics import mean, pstdev

from webapp.store.training.ratings import Rating
from webapp.training.puzzles import rated
from webapp.training.puzzles.puzzle import Solved

PEOPLE, PUZZLES, SETTLED_AFTER = 200, 300, 40


def guesser(puzzle, chance):
    return chance.choice(puzzle.choices)


def chart_player(puzzle, chance):
    return puzzle.usual or guesser(puzzle, chance)


def exact_player(puzzle, chance):
    return puzzle.answers[0]


def of_strength(strength):
    """One who is right as often as Elo's formula says."""

    def solver(puzzle, chance):
        is_right = chance.random() < rated.expected(strength, puzzle.rating)
        return puzzle.answers[0] if is_right else "wrong"

    return solver


def results(solver, puzzles, chance):
    rating = Rating()
    for __ in range(puzzles):
        puzzle = rated.next_puzzle(rating, chance)
        rating = rated.after(rating, Solved(puzzle, solver(puzzle, chance)))
    return rating.latest


def main():
    solvers = {"guesser": guesser, "chart player": chart_player, "exact player": exact_player}
    solvers |= {f"strength {n}": of_strength(n) for n in (700, 1200, 1700, 2000)}
    print(f"{'':16}{f'after {SETTLED_AFTER}':>14}{f'after {PUZZLES}':>14}")
    for name, solver in solvers.items():
        runs = [results(solver, PUZZLES, Random(seed)) for seed in range(PEOPLE)]
        ratings = ([run[n - 1].rating for run in runs] for n in (SETTLED_AFTER, PUZZLES))
        print(f"{name:16}", *(f"{mean(r):7.0f} ± {pstdev(r):3.0f}" for r in ratings))


if __name__ == "__main__":
    main()
