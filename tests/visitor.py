"""A visitor plays with no JavaScript: it opens pages, fills in forms and follows redirects."""

import csv
import io
import re
from decimal import Decimal
from functools import cached_property

from bs4 import BeautifulSoup
from jinja2 import BytecodeCache, StrictUndefined
from selectolax.lexbor import LexborHTMLParser

from webapp import create_app
from webapp.identity.preferences import PREFERENCES
from webapp.store.identity import devices

KEY = "a key that is long enough to be safe"
MOST_MOVES = 200


class CompiledTemplates(BytecodeCache):
    """Every app in a test run shares these, so that each template is compiled once."""

    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = CompiledTemplates()


def strict_app(settings):
    """Make an app whose templates fail on anything missing, which the site would leave blank."""
    app = create_app(settings)
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.bytecode_cache = _COMPILED
    return app


class Page:
    """A page is read with a quick parser.

    BeautifulSoup takes longer than the request did, so it is used only when a test asks for
    elements.
    """

    def __init__(self, response):
        self.response, self.status, self.html = response, response.status_code, response.text

    @cached_property
    def _tree(self):
        return LexborHTMLParser(self.html)

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    def all(self, selector):
        return self.soup.select(selector) if self.has(selector) else []

    def one(self, selector):
        return self.soup.select_one(selector) if self.has(selector) else None

    def has(self, selector):
        return self._tree.css_first(selector) is not None

    def text(self, selector="main"):
        return " ".join(" ".join(found.text() for found in self._tree.css(selector)).split())

    def values(self, attribute, selector=""):
        return [
            found.attrs[attribute] or "" for found in self._tree.css(f"{selector}[{attribute}]")
        ]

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
        return self.values("value", "[name=step]")[0]

    def form(self, selector, **changes):
        """Give what a browser would send for this control. `bet_1` stands for the field `bet-1`."""
        control = self._tree.css_first(selector) if isinstance(selector, str) else selector
        assert control, f"no {selector} in: {self.text()}"
        form, fields = self._form_of(control), {}
        for field in self._tree.css(":is(input, select, textarea)[name]:not([type=file])"):
            is_a_box = field.attrs.get("type") in ("checkbox", "radio")
            if self._is_in(field, form) and ("checked" in field.attrs or not is_a_box):
                chosen = field.css_first("option[selected]") or field.css_first("option") or field
                fields[field.attrs["name"]] = chosen.attrs.get("value", chosen.text()) or ""
        if control.tag == "button" and "name" in control.attrs:
            fields[control.attrs["name"]] = control.attrs.get("value") or ""
        for name, value in changes.items():
            fields[name.replace("_", "-") if re.search(r"_\d$", name) else name] = value
        return control.attrs.get("formaction", form.attrs["action"]).partition("#")[0], fields

    def commands(self):
        """Give what each button that posts would send."""
        buttons = self._tree.css(":is(form button, button[form]):not([disabled], [type=button])")
        return [self.form(b) for b in buttons if self._form_of(b).attrs.get("method") == "post"]

    def _is_in(self, field, form):
        own = self._form_of(field)
        return own is not None and own.mem_id == form.mem_id

    def _form_of(self, control):
        if "form" in control.attrs:
            return self._tree.css_first(f"#{control.attrs['form']}")
        while control is not None and control.tag != "form":
            control = control.parent
        return control


class Visitor:
    def __init__(self, app, cookie=None, cookie_name=None, **environ):
        self.app, self.client, self.page = app, app.test_client(), None
        self.client.environ_base.update(environ)
        if cookie:
            self.client.set_cookie(cookie_name or app.config["SESSION_COOKIE_NAME"], cookie)

    @property
    def cookies(self):
        """Give all that the browser holds, by name."""
        return {cookie.key: cookie.value for cookie in self.client._cookies.values()}

    @property
    def cookie(self):
        start = self.app.config["SESSION_COOKIE_NAME"]
        return next(value for name, value in self.cookies.items() if name.startswith(start))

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
        """Take the same browser, with all its cookies, to another site on the same host."""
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
        if preferences := {name: fields.pop(name) for name in PREFERENCES if name in fields}:
            self.open("/preferences")
            self.press("[name=coach]", **preferences)
        self.open(f"/{game}/setup")
        seats = dict.fromkeys(self.page.values("name", "[name^=player-]"), "")
        seats |= {f"player-{number}": name for number, name in enumerate(names, 1)}
        return self.press("[name=player-1]", **seats, **fields)

    def finish(self, prefer="stand"):
        for _ in range(MOST_MOVES):
            if "deal" in self.page.moves:
                return self.page
            offered = [m for m in ("decline", prefer, "stand", "draw") if m in self.page.moves]
            assert offered, self.page.text()
            self.play(offered[0])
        raise AssertionError(f"The round never ends: {self.page.text()}")

    def play_rounds(self, rounds, prefer="stand", **bets):
        for _ in range(rounds):
            self.play("deal", **bets)
            self.finish(prefer)
        return self.page

    def code(self, kind="link"):
        self.open("/devices")
        return self.play(kind).values("data-code")[0]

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
