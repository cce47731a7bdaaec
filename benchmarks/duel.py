"""The CPU of a duel's move with its page, against a private table's, in turns."""

from collections import defaultdict
from random import Random
from statistics import median

from benchmarks.harness import Player, fresh_server
from benchmarks.request_cost import cost
from webapp.model.duel import BETS

TURNS, REQUESTS = 15, 300


class Duellist(Player):
    def open(self, **fields):
        self.request("/duel")
        self.request("/duel", {"player-1": "Ann"} | fields)
        return self

    def move(self):
        """Bets, moves, the review at the end and the rematch all count."""
        legal = ["bet" if move == "deal" else move for move in self.legal_moves] or ["rematch"]
        weights = [{"stand": 6, "hit": 4}.get(move, 1) for move in legal]
        bet = self.generator.choice(BETS)
        fields = {"move": self.generator.choices(legal, weights)[0], "bet-1": bet, "bet-2": bet}
        self.request(self.address, fields, direct=True)

    def study(self):
        rounds, lead = self.generator.randint(1, 10), 5 * self.generator.randint(-99, 99)
        cards = "first_bet=50&second_bet=80&first=8+8&second=9+9&up=A&asked=insurance"
        self.request(f"/duel/study?rounds={rounds}&lead={lead}&{cards}")


def main():
    with fresh_server() as site:

        def duel(coach="review", **fields):
            return Duellist(site.port, Random(1)).sit_down(coach).open(**fields)

        cases = {
            "a private table for two": Player(site.port, Random(1)).sit_down("review").move,
            "a duel on one screen": duel(**{"player-2": "Bo"}).move,
            "against Owl, with its reply": duel(level=5).move,
            "the same, over ten rounds": duel(level=5, rounds=10).move,
            "the study's hardest kind of position": duel().study,
        }
        costs = defaultdict(list)
        for _ in range(TURNS):
            for name, request in cases.items():
                costs[name].append(cost(site, request, REQUESTS))
    private = costs["a private table for two"]
    for name, turns in costs.items():
        ratio = median(map(float.__truediv__, turns, private))
        print(f"{name:40}{median(turns) * 1e3:6.1f} ms{ratio:6.2f}x")


if __name__ == "__main__":
    main()
