"""A guest is a device at a table with friends."""

from tests.visitor import Visitor


class Guest(Visitor):
    address = None

    def host(self, *names, **fields):
        self.open("/friends")
        seats = {f"player-{number}": name for number, name in enumerate(names or [""], 1)}
        self.play("open", **{"clock": "0"} | seats | fields)
        self.address = self.page.response.request.path
        return self

    def invite(self, name=""):
        """Bring another device, which sits down if it is given a name."""
        friend = Guest(self.app)
        friend.address = self.address
        friend.look()
        if name:
            friend.play("sit", name=name)
        return friend

    def look(self):
        return self.open(self.address)

    def do(self, moves, **changes):
        """Make a move on a page that is up to date."""
        self.look()
        return self.play(moves, **changes)

    def insist(self, move, **fields):
        """Post a move, whether or not the page offers it."""
        page = self.look()
        signed = {"csrf_token": page.one("[name=csrf_token]")["value"], "step": page.step}
        named = {name.replace("_", "-"): value for name, value in fields.items()}
        return self.post(self.address, signed | {"move": move} | named)

    @property
    def seats(self):
        return self.look().values("data-seat", "[data-mine]")


def play_round(guests, prefer="stand", bet="10"):
    for guest in guests:
        if "bet" in guest.look().moves:
            guest.play("bet", **{f"bet-{seat}": bet for seat in guest.seats})
    if "deal" in guests[0].look().moves:
        guests[0].play("deal")
    play_out(guests, prefer)


def play_out(guests, prefer="stand"):
    while guests[0].look().one("[data-seat][aria-current]"):
        for guest in guests:
            offered = [m for m in ("decline", prefer, "stand", "draw") if m in guest.look().moves]
            if offered:
                guest.play(offered[0])
