"""A view says which of the server's lanes it needs."""

import pytest

from webapp.web.http.lanes import lane_finder


@pytest.mark.parametrize(
    ("request_line", "lane"),
    [
        ("GET /blackjack", "play"),
        ("POST /blackjack", "play"),
        ("POST /t/abc", "play"),
        ("GET /history", "play"),
        ("GET /no-such-page", "play"),
        ("DELETE /strategy", "play"),
        ("GET /healthz", "health"),
        ("GET /strategy", "study"),
        ("HEAD /history.json", "study"),
        ("POST /history/delete", "study"),
        ("POST /poker/judge", "study"),
        ("POST /train", "study"),
    ],
)
def test_a_request_goes_to_the_lane_of_its_view(app, request_line, lane):
    assert lane_finder(app)(*request_line.split()) == lane
