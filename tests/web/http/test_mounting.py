import pytest

from tests.visitor import Page, Visitor
from webapp.config import read_settings


@pytest.mark.parametrize(
    ("setting", "answered", "refused"),
    [
        ("Cards.Example", "cards.example CARDS.example:8443 cards.example.", "a.cards.example"),
        ("https://cards.example:8443/, other.example", "cards.example other.example", "example"),
        ("[::1]", "[::1] [::1]:8000", "[::2] localhost"),
        ("::1 127.0.0.1", "[::1]:8000 127.0.0.1:8000", "127.0.0.2"),
        ("*", "cards.example [::1]", ""),
        ("*.cards.example", "cards.example a.b.cards.example", "discards.example"),
        (".cards.example", "cards.example a.cards.example", "discards.example"),
        ("kärtchen.example", "xn--krtchen-5wa.example", "kartchen.example"),
    ],
)
def test_host_names_however_they_are_written(make_app, tmp_path, setting, answered, refused):
    environ = {"UPCARD_DATA_DIR": str(tmp_path), "UPCARD_HOSTS": setting}
    client = make_app(hosts=read_settings(environ).hosts).test_client()
    for hosts, status in ((answered, 200), (refused, 400)):
        for host in hosts.split():
            assert client.get("/", headers={"Host": host}).status_code == status, host
    assert client.get("/healthz", headers={"Host": "192.0.2.9:8000"}).status_code == 200


@pytest.mark.parametrize("host", ["a b", "", "[", "a..b", "x" * 300, "a:b"])
def test_a_damaged_host_header_is_no_fault(visitor, host):
    for path in ("/", "/nowhere"):
        response = visitor.client.open(path, environ_overrides={"HTTP_HOST": host})
        assert response.status_code in (200, 400, 404)


def test_under_a_prefix_every_address_has_it(make_app):
    visitor = Visitor(make_app(prefix="/play/cards"))
    visitor.open("/play/cards/blackjack")
    visitor.play_rounds(1)
    visitor.play("shuffle")
    waiting, seen = {"/play/cards"}, set()
    while waiting:
        path = waiting.pop()
        seen.add(path.partition("?")[0])
        response = visitor.client.get(path, follow_redirects=True)
        assert response.status_code == 200, path
        if response.mimetype == "text/html":
            page = Page(response)
            links = {link for name in ("href", "src", "action") for link in page.values(name)}
            links = {link.partition("#")[0] for link in links} - {""}
            assert all(link.startswith("/play/cards/") for link in links), path
            waiting |= links
        waiting = {link for link in waiting if link.partition("?")[0] not in seen}
    assert len(seen) > 60
