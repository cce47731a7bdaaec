"""A device at a duel."""

from tests.couple import Couple

# Each is one round in which both stand, in the order of dealing. The dealer has 19.
FIRST_WINS, SECOND_WINS = "TH TC 9S KH 7C TD", "TH TC 9S 7H KC TD"
BOTH_WIN = "TH TC 9S KH KC TD"


class Duellist(Couple):
    def duel(self, one="Ann", other="", **fields):
        self.open("/duel")
        self.play("open", player_1=one, player_2=other, **fields)
        self.address = self.page.response.request.path
        return self

    def by_invitation(self, **fields):
        """Start a duel of Ann's, and give Ben's device."""
        ben = Duellist(self.duel(**{"clock": "0"} | fields).app)
        ben.address = self.address
        ben.do("sit", name="Ben")
        self.do("start")
        return ben

    @property
    def bettor(self):
        """The field of the seat that is to bet on this device, if one is."""
        return next(iter(self.look().values("name", "[name^=bet-]")), None)

    def bet(self, *amounts):
        for amount in amounts:
            self.play("bet", **{self.bettor: str(amount)})
        return self.page

    def round(self, first, second, moves="stand stand"):
        self.bet(first, second)
        return self.play(moves)

    def to_the_end(self, *others, bet=50):
        for __ in range(100):
            for device in (self, *others):
                if device.look().has("[data-winner]"):
                    return self.look()
                if offered := [m for m in ("decline", "stand") if m in device.page.moves]:
                    device.play(offered[0])
                elif "bet" in device.page.moves:
                    device.bet(bet)
        raise AssertionError("The duel never ends.")

    @property
    def chances(self):
        seats = self.look().all("[data-seat][data-chance]")
        return {int(seat["data-seat"]): float(seat["data-chance"]) for seat in seats}

    @property
    def gave(self):
        cells = self.page.all("[data-gave]")
        return {int(cell["data-gave"]): float(cell["data-points"]) for cell in cells}
