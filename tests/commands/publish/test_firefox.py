"""The main paths in Firefox: reading, a slider, a live exercise and a deck."""

import shutil

import pytest

pytestmark = pytest.mark.browser


class Firefox:
    def __init__(self, driver):
        from selenium.webdriver.support.wait import WebDriverWait

        self.driver, self.wait = driver, WebDriverWait(driver, 60, poll_frequency=0.1)

    def find(self, css):
        return self.wait.until(lambda driver: driver.find_element("css selector", css))

    def shows(self, css, words):
        script = "return document.querySelector(arguments[0])?.innerText"
        return self.wait.until(lambda driver: words in (driver.execute_script(script, css) or ""))

    def press(self, key):
        from selenium.webdriver import Keys

        self.driver.switch_to.active_element.send_keys(getattr(Keys, key, key))


@pytest.fixture(scope="module")
def firefox():
    webdriver = pytest.importorskip("selenium.webdriver", reason="needs the dev extra")
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (program and shutil.which("geckodriver")):
        pytest.skip("needs Firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)  # no scrolling under a click
    with webdriver.Firefox(
        options, webdriver.FirefoxService(shutil.which("geckodriver"))
    ) as driver:
        driver.set_window_size(1280, 800)
        yield Firefox(driver)


def test_reading_and_a_slider(firefox, sample, address):
    firefox.driver.get(f"{address(sample)}/search.html?q=platypus")
    firefox.find("#search-results a").click()
    assert firefox.shows(":target", "lays eggs") and firefox.find("div.math svg").is_displayed()
    assert "walrus" not in firefox.find("article").get_property("innerText")
    firefox.find(".nn-result summary").send_keys(" ")
    assert firefox.shows("article", "walrus")
    picture = firefox.find(".nn-slider img").get_attribute("src")
    firefox.find(".nn-slider input").send_keys("")
    firefox.press("LEFT")
    assert firefox.shows(".nn-value", "2")
    assert firefox.find(".nn-slider img").get_attribute("src") != picture


def test_a_live_exercise(firefox, live_sample, served):
    firefox.driver.get(f"{served(live_sample)}/notebooks/01_first.html")
    firefox.find("textarea").clear()
    firefox.find("textarea").send_keys("def triple(x):")
    for key in ("ENTER", "return x * 3", "ESCAPE", "TAB", "ENTER"):
        firefox.press(key)
    assert firefox.shows(".nn-verdict", "✓ Correct")
    firefox.driver.refresh()
    assert firefox.shows(".nn-verdict", "✓ Correct")


def test_two_decks_with_the_speakers_window(firefox, sample, address):
    driver = firefox.driver
    driver.get(f"{address(sample)}/slides/01_first.html")
    room = driver.current_window_handle
    firefox.find(".reveal.ready")
    firefox.press("s")
    [speaker] = firefox.wait.until(lambda _: set(driver.window_handles) - {room})
    driver.switch_to.window(speaker)
    assert firefox.shows(".speaker-controls-notes", "You will")
    driver.switch_to.window(room)
    for presses, words in [(2, "walrus"), (3, "power\n2"), (6, "Second")]:
        for _ in range(presses):
            firefox.press("PAGE_DOWN")
        assert firefox.shows("section.present", words)
    driver.switch_to.window(speaker)
    driver.switch_to.frame(firefox.find("#current-slide iframe"))
    assert firefox.shows("section.present", "Second")
    driver.close()
    driver.switch_to.window(room)
