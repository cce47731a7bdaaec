"""A visitor who tries every link and button of a real server, and notes each wait.

A page joins the tour by being in the route map, or if its address has blanks, by being linked to.
A command joins by having a button.
"""

import http.client
import time
from contextlib import closing, suppress
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

from werkzeug import Request, Response
from werkzeug.exceptions import HTTPException

from tests.visitor import Page

NAME_FIELDS = {"join": "new-name", "sit": "name", "enter": "name"}  # by move
PAUSE_SECONDS = 0.2  # as the script leaves between two looks at work in progress
LAST = ("history.delete",)  # nothing is left to tour after these
_NUMBERS = count(1)


class Wait(NamedTuple):
    answered: float
    finished: float
    shows_progress: bool
    status: int

    @property
    def blind(self):
        """The seconds in which there is nothing to see."""
        return self.answered if self.shows_progress else self.finished


class Wire:
    """A WSGI app that passes each request on to a server, and adds up the waits."""

    def __init__(self, port):
        self.port, self.until_headers, self.until_the_end = port, 0.0, 0.0

    def __call__(self, environ, start_response):
        request = Request(environ)
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)) as connection:
            sent = request.method, request.full_path, request.get_data(), dict(request.headers)
            start = time.monotonic()
            connection.request(*sent)
            answer = connection.getresponse()
            self.until_headers += time.monotonic() - start
            is_endless = answer.headers.get_content_type() == "text/event-stream"
            body = answer.readline() if is_endless else answer.read()
            self.until_the_end += time.monotonic() - start
        return Response(body, answer.status, answer.getheaders())(environ, start_response)


class Tour:
    def __init__(self, visitor, wire):
        self.visitor, self.wire, self.waits = visitor, wire, {}
        self.reached = set()  # endpoints, with their methods
        self._pages = []
        self._routes = visitor.app.url_map.bind("localhost")

    def time(self, name, address, fields=None):
        """Time one request with its redirects, and then any work that its page shows."""
        self.reached.add(self._route(address, fields))
        client, wire = self.visitor.client, self.wire
        wire.until_headers = wire.until_the_end = 0.0
        method = "GET" if fields is None else "POST"
        answer = client.open(address, method=method, data=fields, follow_redirects=True)
        answered, finished, since = wire.until_headers, wire.until_the_end, time.monotonic()
        self.reached.add(self._route(answer.request.path))
        page = Page(answer) if answer.mimetype == "text/html" else None
        is_shown = "attachment" in answer.headers.get("Content-Disposition", "")
        while page and page.has("[data-working]"):
            time.sleep(PAUSE_SECONDS)
            page = Page(client.get(answer.request.full_path, follow_redirects=True))
            finished, is_shown = answered + time.monotonic() - since, True
        self.waits[name] = Wait(answered, finished, is_shown, answer.status_code)
        return page

    def go_everywhere(self, *starts):
        rules = self.visitor.app.url_map.iter_rules()
        plain = [rule.rule for rule in rules if "GET" in rule.methods and not rule.arguments]
        self._open_all([*starts, *plain])
        for address in self._pages:  # the list grows during the loop
            while self._press_one(self.visitor.open(address)):
                pass

    def _open_all(self, addresses):
        for address in addresses:  # so does this one
            name = self._name(address)
            if name and name not in self.waits and (page := self.time(name, address)):
                self._pages.append(address)
                addresses += self._links(page)

    def _press_one(self, page):
        """Press a new button, if there is one, and go on from the page that it leads to."""
        for address, fields in page.commands():
            name = self._name(address, fields)
            if name and name not in self.waits and self._route(address, fields)[0] not in LAST:
                if field := NAME_FIELDS.get(fields.get("move")):
                    fields[field] = f"P{next(_NUMBERS)}"
                if after := self.time(name, address, fields):
                    self._open_all(self._links(after))
                    self._press_one(after)
                return True
        return False

    def _links(self, page):
        addresses = page.values("href") + page.values("src") + page.values("data-pack")
        return [each.partition("#")[0] for each in addresses if each.startswith("/")]

    def _route(self, address, fields=None):
        method = "GET" if fields is None else "POST"
        with suppress(HTTPException):
            return self._routes.match(urlsplit(address).path, method)[0], method

    def _name(self, address, fields=None):
        """Name a page by its route, and a command by its move too. Each game counts apart."""
        if route := self._route(address, fields):
            rule, values = self._routes.match(urlsplit(address).path, route[1], return_rule=True)
            name = rule.rule.replace("<game:game>", values.get("game", ""))
            name = urlsplit(address).path if "kind" in values else name
            return name if fields is None else f"POST {name} {fields.get('move', '')[:12]}".strip()
        return None
