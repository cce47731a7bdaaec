"""Over random play with every feature on, each figure equals a plain tally of the chips.

The tally is made from the table's own pages as the rounds end, and uses none of the site's code.
"""

import re
from collections import Counter, defaultdict
from decimal import Decimal
from random import Random
from typing import NamedTuple

import pytest

from tests.model.strategies import allowed
from tests.mover import Mover
from webapp.config import RATES
from webapp.model.games.blackjack import INFO
from webapp.model.games.blackjack.rules import Rules
from webapp.model.record import OUTCOMES

NAMES = ("Ann", "Bo")
PLAYS = {"hit", "stand", "double", "split", "surrender", "insure", "decline"}


class Played(NamedTuple):
    number: int
    name: str
    place: str  # own, shared or practice
    net: Decimal
    hands: list[str]

    @property
    def by_net(self):
        return "win" if self.net > 0 else "lose" if self.net else "push"

    def matches(self, word):
        return word == self.by_net if word in ("win", "push", "lose") else word in self.hands


class Evening:
    def __init__(self, visitor, chance):
        self.visitor, self.chance, self.rounds, self.tally = visitor, chance, 0, []
        self.chips = {}

    def rules(self):
        chosen = {name: self.chance.choice(values) for name, values in INFO.rules.OPTIONS.items()}
        return Rules.parse(allowed(chosen | {"decks": "6", "side_bet": "pairs"})).fields

    def bets(self, page):
        fields = page.values("name", "[name^=bet-]")
        bets = {name: self.chance.choice(("0", "1", "2", "5")) for name in fields} | {
            fields[-1]: "3"
        }
        sides = (name.replace("bet", "side") for name in fields if bets[name] != "0")
        return bets | {name: self.chance.choice(("", "1", "10")) for name in sides}

    def at_the_own_table(self, rounds, **more):
        hands = {"hands-1": "3", "hands-2": self.chance.choice("123")}
        coach, computers = self.chance.choice(("off", "review")), self.chance.choice("01")
        fields = self.rules() | hands | more
        self.visitor.sit_down(*NAMES, coach=coach, computers=computers, **fields)
        for _ in range(rounds):
            self.visitor.play("deal", **self.bets(self.visitor.page))
            self.play_out([self.visitor], "practice" if more else "own")
        if more:
            self.visitor.play("leave")

    def at_a_shared_table(self, rounds, is_a_match):
        friend = self.visitor.host(*NAMES, rounds=str(rounds * is_a_match), **self.rules()).invite(
            "Cy"
        )
        self.visitor.do("start")
        for _ in range(rounds):
            for guest in (self.visitor, friend):
                guest.play("bet", **self.bets(guest.look()))
            self.play_out([self.visitor, friend], "shared")

    def play_out(self, guests, place):
        def page_of(guest):
            return guest.look() if place == "shared" else guest.page

        while to_act := [guest for guest in guests if page_of(guest).moves & PLAYS]:
            to_act[0].play(self.chance.choice(sorted(to_act[0].page.moves & PLAYS)))
        self.rounds += 1
        by_name = defaultdict(list)
        for seat in self.visitor.page.all("[data-seat]"):
            by_name[seat.select_one(".name").text].append(seat)
        for name in NAMES:
            net = sum(Decimal(seat["data-net"]) for seat in by_name[name])
            hands = [
                hand["data-outcome"]
                for seat in by_name[name]
                for hand in seat.select("[data-hand]")
            ]
            if hands:
                self.tally.append(Played(self.rounds, name, place, net, hands))
            if place == "own":
                self.chips[name] = Decimal(by_name[name][0]["data-chips"])


def amount(text):
    return Decimal(text.translate({ord("−"): "-", ord("±"): None, ord(","): None}).strip())


def listed(visitor, **filters):
    numbers, page = [], visitor.open("/history", **filters)
    while True:
        numbers += map(int, re.findall(r"round (\d+)", page.text("[data-round] > a")))
        if not page.has("a[rel=next]"):
            return numbers[::-1]
        page = visitor.open(page.values("href", "a[rel=next]")[0])


def assert_agrees(visitor, evening):
    tally = evening.tally
    assert listed(visitor) == list(range(1, evening.rounds + 1))
    for word in OUTCOMES:
        for name in ("", "Bo"):
            wanted = {p.number for p in tally if p.matches(word) and name in ("", p.name)}
            assert listed(visitor, result=word, player=name) == sorted(wanted), (word, name)

    nets = Counter()
    for row in visitor.csv_rows():
        if row["mine"] == "yes" and row["outcome"] != "rebuy":
            nets[int(row["number"]), row["player"]] += Decimal(row["net"])
    assert dict(nets) == {(p.number, p.name): p.net for p in tally}

    stats, session = visitor.open("/stats"), visitor.open("/history/session")
    for name in NAMES:
        for place, which in (("own", ":not([data-shared])"), ("shared", "[data-shared]")):
            own = [p for p in tally if (p.name, p.place) == (name, place)]
            line, results = f"[data-player={name}]{which}", Counter(p.by_net for p in own)
            blackjacks, net = sum(p.hands.count("blackjack") for p in own), sum(p.net for p in own)
            shown = [amount(figure.text) for figure in stats.all(f"{line} dd")[:6]]
            assert shown == [
                len(own),
                *map(results.__getitem__, ("win", "push", "lose")),
                blackjacks,
                net,
            ]
            assert amount(session.one(f"{line} td").text) == net
            assert place == "shared" or evening.chips[name] == 1000 + net
    return stats.text(".rivalry")


@pytest.mark.sampled(every=4)
@pytest.mark.parametrize("seed", range(4))
def test_every_figure_is_the_tally_before_and_after_an_import(make_app, database_url, app, seed):
    visitor = Mover(make_app(database_url, rates=dict.fromkeys(RATES, "off")))
    evening = Evening(visitor, Random(seed))
    for is_a_match in (True, False):
        evening.at_the_own_table(20)
        evening.at_a_shared_table(5, is_a_match)
        evening.at_the_own_table(2, cards="AH")
    while not any({"blackjack", "bust"} <= set(played.hands) for played in evening.tally):
        evening.at_the_own_table(5)
    head_to_head = assert_agrees(visitor, evening)
    elsewhere = Mover(app)
    elsewhere.bring(visitor.file())
    assert assert_agrees(elsewhere, evening) == head_to_head
