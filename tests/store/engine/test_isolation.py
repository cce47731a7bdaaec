from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from tests.guest import Guest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("level", [r"repeatable\ read", "serializable"])
def test_simultaneous_bets_hold_whatever_the_servers_default(postgres, make_app, level):
    address = postgres.new_database(f"isolated_{level[:3]}")
    option = f"options={quote(f'-c default_transaction_isolation={level}')}"
    ann = Guest(make_app(f"{address}{'&' if '?' in address else '?'}{option}")).host("Ann")
    guests = [ann, *(ann.invite(name) for name in "BCDEFG")]
    ann.do("start")
    forms = [guest.look().form("[value=bet]") for guest in guests]
    with ThreadPoolExecutor(len(guests)) as pool:
        pages = list(pool.map(lambda guest, form: guest.post(*form), guests, forms))
    assert {page.status for page in pages} == {200} and ann.look().cards("[data-dealer]")
