"""Two people on one screen, who play matches."""

from tests.guest import play_round
from tests.mover import Mover

# Each is one round for two, who both stand. The dealer has 19.
FIRST_WINS, SECOND_WINS = "TH TC 9S KH 7C TD", "TH TC 9S 7H KC TD"
LEVEL = "TH TC 9S KH KC TD"


class Couple(Mover):
    def match(self, *names, **fields):
        """Open a match of five rounds on this screen."""
        self.open("/friends")
        seats = {f"player-{n}": name for n, name in enumerate(names or ("Ann", "Ben"), 1)}
        self.press("[name=here]", **{"rounds": "5"} | seats | fields)
        self.address = self.page.response.request.path
        return self

    def to_the_end(self, *friends, prefer="stand"):
        self.address = self.page.response.request.path
        for __ in range(20):
            if self.look().has("[data-winner]"):
                return self.page
            play_round([self, *friends], prefer)
        raise AssertionError("The match never ends.")

    def rivalry(self, one="Ann", other="Ben"):
        """Each line's two figures."""
        page = self.open("/rivalry", one=one, other=other)
        lines = page.all(".versus tr[id]")
        return {row["id"]: [cell.text.split()[0] for cell in row.select("td")] for row in lines}

    def profile(self, name):
        """A player's id."""
        field = self.open("/players").one(f"[data-profile='{name}'] input")
        return field["name"].removeprefix("name-")

    def rename(self, old, new):
        return self.play("save", **{f"name-{self.profile(old)}": new})

    def ask_to_join(self, one, other):
        return self.play("join", one=self.profile(one), other=self.profile(other))

    @property
    def names(self):
        return self.open("/players").values("data-profile")
