import pytest

from tests.visitor import Visitor
from webapp.config import LARGEST_BODY


@pytest.mark.parametrize("path", ["/", "/blackjack", "/history", "/history.json", "/stats", "/no"])
def test_headers(visitor, path):
    headers = visitor.client.get(path).headers
    assert headers["Cache-Control"] == "no-store"
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["X-Content-Type-Options"], headers["Referrer-Policy"]) == (
        "nosniff",
        "same-origin",
    )
    assert "Strict-Transport-Security" not in headers


def test_https_behind_a_proxy(make_app):
    app = make_app(https=True, proxies=1, hosts=("localhost",))
    visitor = Visitor(app, HTTP_X_FORWARDED_PROTO="https", HTTP_REFERER="https://localhost/")
    headers = visitor.open("/high-low").response.headers
    assert ("Secure" in headers["Set-Cookie"], "Strict-Transport-Security" in headers) == (
        True,
        True,
    )
    assert visitor.play("deal").cards()
    response = visitor.client.get("/", headers={"Host": "other.example"})
    assert (response.status_code, "host name" in response.text) == (400, True)


@pytest.mark.parametrize("path", ["/blackjack", "/blackjack/setup", "/camel-cards", "/poker/judge"])
def test_a_body_over_1_mb_is_refused(visitor, path):
    page = visitor.post(path, {"hands": "x" * LARGEST_BODY})
    assert (page.status, "at most 1 MB" in page.alert) == (413, True)


@pytest.mark.parametrize(
    ("referrer", "logged", "shown"),
    [
        ("https://localhost:8443/high-low", "'https://localhost:8443', but its Host", "proxy"),
        ("", "needs its Referer", "referrer"),
    ],
)
def test_a_form_refused_for_its_referrer_says_why(make_app, caplog, referrer, logged, shown):
    visitor = Visitor(make_app(proxies=1), HTTP_X_FORWARDED_PROTO="https", HTTP_REFERER=referrer)
    visitor.open("/high-low")
    assert shown in visitor.play("deal").text(".note")
    assert logged in caplog.text
