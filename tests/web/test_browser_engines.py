"""One short journey in Firefox and in WebKit, the engine of every iPhone. The other browser tests use Chromium.

Firefox needs `geckodriver`, and WebKit needs `WebKitWebDriver` and a display or `Xvfb`.
"""

import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

webdriver = pytest.importorskip("selenium.webdriver")

_PATIENCE = 60


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


def firefox(_running):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(running):
    driver, environment = program("WebKitWebDriver"), dict(os.environ)
    if "DISPLAY" not in environment:
        command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x1100x24"]
        screen = running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        running.callback(screen.terminate)
        environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver, env=environment))


class Browser:
    def __init__(self, driver):
        self.driver = driver

    def wait(self, is_so):
        from selenium.common import WebDriverException
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.driver, _PATIENCE, 0.1, [WebDriverException]).until(lambda _driver: is_so())

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def shows(self, text, selector="body"):
        self.wait(lambda: text in self.find(selector).text)

    def tap(self, selector):
        self.wait(lambda: self.find(f"{selector}:not(:disabled)").click() is None)

    def tap_until(self, selector, shown):
        """A tap that comes just after another is taken for a double tap, so it may need repeating."""
        self.wait(lambda: self.find(shown).is_displayed() or self.find(selector).click())

    def type(self, keys):
        for key in keys:
            self.tap(f'[data-key="{key}"]')

    def lay(self, row, column, word):
        square = self.driver.find_elements("css selector", ".board .square")[15 * (row - 1) + column - 1]
        webdriver.ActionChains(self.driver, duration=0).click(square).perform()
        self.type(word)


@pytest.fixture(params=[firefox, webkit])
def browser(request):
    with ExitStack() as running:
        driver = running.enter_context(request.param(running))
        driver.set_window_size(500, 1000)
        yield Browser(driver)


def test_a_game_with_an_outage_and_a_clock_and_then_the_judge(club, serve, browser):
    club.open_event("Anna", "Ben", rules="english")
    club("pair", "--table", "Anna,Ben")
    server = serve()
    browser.driver.get(server.links["tables"]["1"] + "?lang=en")
    assert not browser.find("#too-old").is_displayed()
    browser.tap("#beginning .main")
    browser.shows("Tap the word's first square")
    for selector in ("#to-clock", "#clock-settings .main", '#clock [value="Anna"]'):
        browser.tap(selector)
    browser.lay(8, 7, "CAT")
    browser.shows("CAT (3+1+1)×2 = 10")
    browser.tap("#confirm")
    browser.shows("8G CAT", "#turns")

    server.kill()
    browser.lay(8, 7, "CATS")
    browser.tap("#confirm")
    browser.tap_until('#composer [data-open="pass"]', "#pass")
    browser.tap("#pass .main")
    browser.shows("8G CATS | Pass", "#outbox")
    server.start_again()
    browser.shows("pass", "#turns")
    browser.driver.refresh()
    browser.shows("24:", '#clock [aria-pressed="true"]')
    browser.tap_until('#composer [data-open="undo"]', "#undo")
    browser.shows("3. Anna: pass", "#undo")
    browser.tap("#undo .main")
    browser.shows("Taken back")
    assert club.totals() == [10, 6] and len(club.json("show", 1)["turns"]) == 2
    assert browser.driver.execute_script("return document.documentElement.scrollWidth <= innerWidth")

    browser.driver.get(server.links["judge"])
    browser.type("QUIZ HOUSE")
    browser.tap("#typing .main")
    browser.tap_until("#checking .main", "#verdict")
    assert browser.find("#verdict").get_attribute("data-valid") == "true"
