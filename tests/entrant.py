"""A device at a challenge."""

import csv
import io

from tests import jobs
from tests.mover import Mover
from webapp.store.jobs import Kind


def results_of(visitor, address):
    data = visitor.client.get(f"{address}/results.csv").data
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


class Entrant(Mover):
    def challenge(self, **fields):
        self.open("/challenge")
        self.play("open", **fields)
        self.address = self.page.response.request.path
        return self

    def invite(self, name=""):
        other = Entrant(self.app)
        other.address = self.address
        return other.enter(name) if name else other

    def enter(self, name):
        self.do("enter", name=name)
        return self

    def hands(self, count, prefer="stand"):
        """Play some hands, and give each one's first three cards."""
        openings = []
        for __ in range(count):
            page = self.play("deal")
            openings.append(
                (*page.cards("[data-seat]").split()[:2], page.cards("[data-dealer]")[:2])
            )
            while moves := [m for m in ("decline", prefer, "stand") if m in self.page.moves]:
                self.play(moves[0])
        self.once_recorded()
        return openings

    def once_recorded(self):
        jobs.finish(self, Kind.RECORD)
        return self

    def by_the_chart(self, lines):
        for line in lines:
            self.play(" ".join(["deal", *line]))
        return self

    @property
    def chart_lines(self):
        """Each hand's right moves, from the replay."""
        lines = []
        while self.open(f"{self.address}/hands/{len(lines) + 1}").status == 200:
            onward = self.page.values("href", "#frame-next")
            lines.append(
                onward[0].partition("line=")[2].partition("&")[0].split("-") if onward else []
            )
        return [list(filter(None, line)) for line in lines]

    @property
    def board(self):
        return self.look().values("data-entrant")

    @property
    def results(self):
        return results_of(self, self.address)

    def review(self, name):
        return self.open(self.look().one(f"[data-own='{name}'] a")["href"])
