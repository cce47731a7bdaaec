"""Import a history, and give a site's password, in a browser."""

import pytest
from playwright.sync_api import expect

from benchmarks.harness import fresh_server
from benchmarks.importing import history
from tests.browser.tab import PHONE
from tests.luck import SEEDED_UPCARD
from webapp.importing import LARGEST_FILE

pytestmark = pytest.mark.slow


def choose(page, file):
    page.goto("/history/import")
    page.set_input_files(
        "#file", {"name": "history.json", "mimeType": "text/plain", "buffer": file}
    )


def test_a_long_file_shows_its_progress_and_ends_by_itself(new_tab):
    phone = new_tab(PHONE)
    choose(phone.page, history(4000, "long", days_ago=3))
    phone.page.dblclick("[value=import]")
    phone.page.dblclick("[value=confirm]")
    expect(phone.page.locator("[data-working] progress")).to_be_visible()
    expect(phone.page.locator("#findings")).to_contain_text("4,000 rounds imported", timeout=90_000)
    assert not phone.scrolls_sideways()
    phone.page.click("text=See the history")
    expect(phone.page.locator("[data-round]")).to_have_count(20)


def test_a_file_that_is_too_large_is_not_sent(new_tab, tmp_path):
    page, file = new_tab().page, tmp_path / "history.json"
    with file.open("wb") as sparse:
        sparse.truncate(LARGEST_FILE + 1)
    page.goto("/history/import")
    page.set_input_files("#file", file)
    assert "too large" in page.eval_on_selector("#file", "field => field.validationMessage")


def test_a_scanned_link_survives_the_password_and_a_new_one_is_asked_at_the_table(new_tab):
    laptop, phone = new_tab(), new_tab(PHONE)
    with fresh_server(command=SEEDED_UPCARD, UPCARD_PASSWORD="open sesame") as server:
        laptop.page.goto(f"{server.url}/devices")
        laptop.page.fill("#password", "open sesame")
        laptop.page.press("#password", "Enter")
        laptop.page.click("[value=link]")
        phone.page.goto(
            f"{server.url}/link#{laptop.page.get_attribute('[data-code]', 'data-code')}"
        )
        for typed in ("open barley", "open sesame"):
            phone.page.fill("#password", typed)
            phone.page.click("[value=enter]")
        phone.page.click("[value=confirm]")
        expect(phone.page.locator(".note")).to_contain_text("is linked")
        phone.page.goto(f"{server.url}/high-low")
        phone.play("deal")
        phone.page.wait_for_timeout(500)
        phone.page.context.clear_cookies()
        phone.page.click("#do-deal")
        expect(phone.page.locator("#password")).to_be_visible()
