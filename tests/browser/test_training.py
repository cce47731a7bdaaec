import pytest
from playwright.sync_api import expect

from tests.browser.student import Student
from tests.browser.tab import DESKTOP, PHONE, SETTLED_MS, SIDEWAYS

pytestmark = pytest.mark.slow
KEYS = {"hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "r"}
OVERFLOWS = "talk => talk.scrollHeight > talk.clientHeight + 1"


def test_a_sitting_by_keys_alone_is_announced_and_never_reloads_until_its_summary(new_tab):
    tab = new_tab()
    page, student = tab.page, Student(tab)
    page.goto("/train")
    page.evaluate("window.neverReloaded = true")
    tab.press(KEYS[student.move()])
    expect(page.locator("#announcer")).to_contain_text("Right That was")
    expect(page.locator("#announcer")).to_contain_text("Question 2.")
    tab.press(KEYS[student.move(is_right=False)])
    expect(page.locator("#announcer")).to_contain_text("of the bet.")
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-question]")
    assert page.evaluate("window.neverReloaded")
    student.hurry(17)
    page.wait_for_timeout(SETTLED_MS)
    page.keyboard.press(KEYS[student.move()])
    expect(page.locator("h1")).to_have_text("19 of 20 right")
    page.wait_for_selector(".enhanced")
    page.keyboard.press("Enter")
    expect(page.locator(".study-bar span")).to_have_text("1 of 20")


@pytest.mark.parametrize("scripted", [True, False])
def test_a_double_tap_is_one_answer(new_tab, scripted):
    page = new_tab(PHONE, java_script_enabled=scripted).page
    page.goto("/train/test")
    page.click("[value=start]")
    page.wait_for_timeout(2 * SETTLED_MS)
    page.dblclick("#do-hit", delay=60)
    page.wait_for_timeout(2 * SETTLED_MS)
    expect(page.locator(".study-bar span")).to_have_text("2 of 60")
    page.go_back()
    page.reload()
    expect(page.locator(".study-bar span")).to_have_text("2 of 60")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, DESKTOP])
def test_the_cards_the_correction_and_the_buttons_are_all_in_sight(new_tab, size):
    tab = new_tab(size)
    page, student = tab.page, Student(tab)
    for path, moves in (("/train?deck=surrender", ()), ("/learn/pairs", ("next", "split"))):
        page.goto(path)
        student.press(*moves)
        for _ in range(2):
            assert tab.out_of_sight(".felt img, .controls :enabled, .talk p") == []
            assert not page.locator(".talk").evaluate(OVERFLOWS)
            if page.locator("[data-question]").count():
                student.answer(is_right=False)


def test_the_daily_ten_takes_the_browsers_day_and_its_result_can_be_copied(new_tab):
    permissions = ["clipboard-read", "clipboard-write"]
    tab = new_tab(timezone_id="Pacific/Kiritimati", permissions=permissions)
    page, student = tab.page, Student(tab)
    page.goto("/daily")
    student.press("start")
    student.hurry(10)
    expect(page.locator("#streak")).to_contain_text("Pacific/Kiritimati")
    page.click("[data-copy]")
    expect(page.locator("[data-copy]")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.endswith(f"10/10\n{'✓' * 10}\n{page.url.partition('?')[0]}")
