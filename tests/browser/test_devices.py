"""Link two devices, each in a browser of its own."""

import io

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.tab import PHONE

pytestmark = pytest.mark.slow


def test_a_scanned_code_links_a_phone_which_finishes_the_laptops_round(new_tab, site):
    laptop, phone, asked = new_tab(), new_tab(PHONE), []
    site = site.replace("127.0.0.1", "cards.test")
    laptop.page.goto(f"{site}/poker")
    laptop.play("deal")
    laptop.page.goto(f"{site}/devices")
    laptop.page.click("[value=link]")
    [scanned] = zxingcpp.read_barcodes(
        Image.open(io.BytesIO(laptop.page.locator(".qr").screenshot()))
    )
    code = laptop.page.get_attribute("[data-code]", "data-code")
    laptop.page.click("[data-copy]")
    expect(laptop.page.locator("[data-copy]")).to_have_text("Copied")
    phone.page.on("request", lambda request: asked.append(request.url))
    phone.page.goto(scanned.text)
    phone.page.dblclick("[value=confirm]")
    expect(phone.page.locator(".note")).to_contain_text("is linked")
    assert not any(code in address for address in asked)
    phone.page.goto(f"{site}/poker")
    phone.play("draw")
    laptop.page.goto(f"{site}/history")
    expect(laptop.page.locator("[data-round]")).to_have_count(1)
    laptop.page.goto(f"{site}/devices")
    laptop.page.click(".asking-first summary")
    laptop.page.click("[value=unlink]")
    phone.page.click("#do-deal")
    expect(phone.page.locator(".note")).to_contain_text("starts again")


def test_a_saved_key_opens_the_history_with_no_javascript(new_tab):
    laptop, phone = new_tab(), new_tab(PHONE, java_script_enabled=False)
    laptop.page.goto("/high-low")
    laptop.play("deal")
    laptop.page.goto("/devices")
    laptop.page.click("[value=recovery]")
    with laptop.page.expect_download() as saved:
        laptop.page.click("text=Save as a file")
    phone.page.goto("/link")
    phone.page.fill("#code", saved.value.path().read_text())
    phone.page.press("#code", "Enter")
    phone.page.click("[value=confirm]")
    phone.page.goto("/history")
    expect(phone.page.locator("[data-round]")).to_have_count(1)
