"""The benchmark of waits finds what is added to the site."""

from flask import Flask, redirect

from benchmarks.tour import Tour, Wire
from tests.visitor import Visitor


def test_a_new_page_and_its_links_and_buttons_join_the_tour():
    app, looks = Flask("new"), iter(["<p data-working>", "<p>"])
    form = "<form method=post action=/new><button name=move value=go></button></form>"
    app.get("/new", endpoint="page")(lambda: f"<a href=/new/7>{form}")
    app.get("/new/<number>", endpoint="linked")(lambda number: number)
    app.post("/new", endpoint="command")(lambda: redirect("/slow/1", 303))
    app.get("/slow/<number>", endpoint="slow")(lambda number: next(looks))
    tour = Tour(Visitor(app), Wire(None))
    tour.go_everywhere()
    found = {name: wait.shows_progress for name, wait in tour.waits.items()}
    assert found == {"/new": False, "/new/<number>": False, "POST /new go": True}
