"""A view says which of the server's lanes it needs. One that does not runs in the play lane."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, TypeVar

from flask import Flask
from werkzeug.exceptions import HTTPException

Lane = Literal["play", "study", "health"]
View = TypeVar("View", bound=Callable[..., object])
_LANES: dict[object, Lane] = {}


def in_lane(lane: Lane) -> Callable[[View], View]:
    """Mark a view. `study` is for one that is slow by nature, and not only now and then."""

    def mark(view: View) -> View:
        _LANES[view] = lane
        return view

    return mark


def lane_finder(app: Flask) -> Callable[[str, str], Lane]:
    """Make a function that gives the lane of a request, from its method and its path."""
    view_of = view_finder(app)
    return lambda method, path: _LANES.get(view_of(method, path), "play")


def view_finder(app: Flask) -> Callable[[str, str], object]:
    """Make a function that gives the view for a method and a path, or None if there is none."""
    routes = app.url_map.bind("localhost")

    @lru_cache(maxsize=1024)
    def view_of(method: str, path: str) -> object:
        try:
            endpoint, _ = routes.match(path, method)
        except HTTPException:
            return None
        return app.view_functions[endpoint]

    return view_of
