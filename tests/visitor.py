"""Acts as a player with no JavaScript: opens pages, fills in their forms, follows redirects."""

import csv
import io
from decimal import Decimal

from bs4 import BeautifulSoup
from jinja2 import StrictUndefined

from webapp import create_app
from webapp.store.identity import devices

KEY = "a key that is long enough to be safe"


def strict_app(settings):
    """A template that asks for something missing fails, where the site would leave it blank."""
    app = create_app(settings)
    app.jinja_env.undefined = StrictUndefined
    return app


class Page:
    def __init__(self, response):
        self.response, self.status, self.html = response, response.status_code, response.text
        self.soup = BeautifulSoup(self.html, "html.parser")
        self.all, self.one = self.soup.select, self.soup.select_one

    def text(self, selector="main"):
        return " ".join(" ".join(found.get_text() for found in self.all(selector)).split())

    def values(self, attribute, selector=""):
        return [found[attribute] for found in self.all(f"{selector}[{attribute}]")]

    def cards(self, within="main"):
        return " ".join(self.values("data-card", f"{within} img"))

    @property
    def moves(self):
        return set(self.values("value", "button[name=move]:not([disabled])"))

    @property
    def chips(self):
        return [Decimal(chips) for chips in self.values("data-chips")]

    @property
    def message(self):
        return self.text("[role=status]")

    @property
    def alert(self):
        return self.text("[role=alert]")

    @property
    def step(self):
        return self.one("[name=step]")["value"]

    def form(self, selector, **changes):
        """What a browser would send for this control. `bet_1` stands for the field `bet-1`."""
        control = self.one(selector)
        assert control, f"no {selector} in: {self.text()}"
        form, fields = self._form_of(control), {}
        for field in self.all("input[name], select[name], textarea[name]"):
            is_unticked = (
                field.get("type") in ("checkbox", "radio") and "checked" not in field.attrs
            )
            if self._form_of(field) is form and not is_unticked and field.get("type") != "file":
                chosen = field.select_one("option[selected]") or field.select_one("option") or field
                fields[field["name"]] = chosen.get("value", chosen.get_text())
        if control.name == "button" and "name" in control.attrs:
            fields[control["name"]] = control.get("value", "")
        for name, value in changes.items():
            fields[name.replace("_", "-") if name[-1].isdigit() else name] = value
        return control.get("formaction", form["action"]).partition("#")[0], fields

    def _form_of(self, control):
        return (
            self.one(f"#{control['form']}")
            if "form" in control.attrs
            else control.find_parent("form")
        )


class Visitor:
    def __init__(self, app, cookie=None, cookie_name=None, **environ):
        self.app, self.client, self.page = app, app.test_client(), None
        self.client.environ_base.update(environ)
        if cookie:
            self.client.set_cookie(cookie_name or app.config["SESSION_COOKIE_NAME"], cookie)

    @property
    def cookie(self):
        return self.client.get_cookie(self.app.config["SESSION_COOKIE_NAME"]).value

    @property
    def session(self):
        return self.app.session_interface.get_signing_serializer(self.app).loads(self.cookie)

    @property
    def id(self):
        with self.store.reading() as db:
            return devices.identify(db, self.session["device"]).visitor

    @property
    def store(self):
        return self.app.extensions["upcard"].store

    def going_to(self, app):
        """The same browser, with all its cookies, at another site on the same host."""
        self.app = self.client.application = app
        return self

    def open(self, path, **query):
        self.page = Page(self.client.get(path, query_string=query or None, follow_redirects=True))
        return self.page

    def post(self, path, fields):
        self.page = Page(self.client.post(path, data=fields, follow_redirects=True))
        return self.page

    def press(self, selector, **changes):
        return self.post(*self.page.form(selector, **changes))

    def play(self, moves, **changes):
        for move in moves.split():
            self.press(f"button[name=move][value={move}]:not([disabled])", **changes)
        return self.page

    def sit_down(self, *names, game="blackjack", **fields):
        self.open(f"/{game}/setup")
        seats = dict.fromkeys(self.page.values("name", "[name^=player-]"), "")
        seats |= {f"player-{number}": name for number, name in enumerate(names, 1)}
        return self.press("[name=player-1]", **seats, **fields)

    def finish(self, prefer="stand"):
        while "deal" not in self.page.moves:
            self.play(next(m for m in ("decline", prefer, "stand", "draw") if m in self.page.moves))
        return self.page

    def play_rounds(self, rounds, prefer="stand", **bets):
        for _ in range(rounds):
            self.play("deal", **bets)
            self.finish(prefer)
        return self.page

    def code(self, kind="link"):
        self.open("/devices")
        return self.play(kind).one("[data-code]")["data-code"]

    def redeem(self, code):
        self.open("/link")
        return self.play("redeem", code=code)

    def join(self, code):
        self.redeem(code)
        self.play("confirm")
        return self

    def rounds(self, **filters):
        return self.open("/history", **filters).values("data-round")

    def export(self, **filters):
        return self.client.get("/history.json", query_string=filters).json

    def csv_rows(self, **filters):
        data = self.client.get("/history.csv", query_string=filters).data
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
