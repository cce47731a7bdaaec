"""Drives WebKit and Firefox under Selenium, with a player's verbs."""

import os
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.by import By

from tests.browser.tab import SETTLED_MS
from tests.programs import find_program, wait_until

# WebDriver reports no errors, so the page keeps them, where they outlast a reload.
SCRIPT_ERRORS = """
    if (!window.keepsErrors) {
        window.keepsErrors = true;
        for (const kind of ["error", "unhandledrejection"]) {
            addEventListener(kind, ({message, reason}) => sessionStorage.error = message ?? reason);
        }
    }
    return sessionStorage.getItem("error");"""


@contextmanager
def webkit():
    """Start WebKit on a screen of its own, since it has no headless mode."""
    program = find_program("WebKitWebDriver")
    screen = [find_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        try:
            display = {"DISPLAY": f":{int(xvfb.stdout.readline())}", "GDK_BACKEND": "x11"}
            service = webdriver.WebKitGTKService(program, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            xvfb.terminate()


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(
        options, webdriver.FirefoxService(find_program("geckodriver"))
    ) as driver:
        yield driver


class Window:
    """Each look at the page fails if its script has thrown since the look before."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def find(self, selector):
        found = wait_until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector))[0]
        assert self.driver.execute_script(SCRIPT_ERRORS) is None
        return found

    def holds(self, selector):
        assert self.driver.execute_script(SCRIPT_ERRORS) is None
        return self.driver.execute_script("return !!document.querySelector(arguments[0])", selector)

    def sit_down(self, *names, game="blackjack", cards=""):
        self.driver.get(f"{self.site}/healthz")
        self.driver.delete_all_cookies()
        self.driver.get(f"{self.site}/{game}/setup")
        fields = {f"player-{number}": name for number, name in enumerate(names, 1)}
        for name, text in (fields | ({"cards": cards} if cards else {})).items():
            self.driver.execute_script(
                "arguments[0].value = arguments[1]", self.find(f"#{name}"), text
            )
        self.driver.execute_script("arguments[0].requestSubmit()", self.find("main form"))
        self.find(".enhanced .table")
        self.driver.execute_script("window.neverReloaded = true")
        return self

    def play(self, moves):
        """Make each move by one click, and wait for the dealing to end by itself."""
        for move in moves.split():
            step = self.find("#moves [name=step]").get_attribute("value")
            self.find(f"#do-{move}").click()
            wait_until(lambda step=step: not self.holds(f"[value='{step}'], .dealing"))
            time.sleep(SETTLED_MS / 1000)
        assert self.driver.execute_script("return window.neverReloaded")
        return self

    @property
    def status(self):
        """Give the part of the status line that can be seen."""
        return " ".join(self.find("[role=status]").text.split())
