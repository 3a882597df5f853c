"""One tab of each browser for the whole session, behind the few verbs that the tests need.

Playwright drives Chromium. It cannot drive a stock Firefox, which Mozilla's Marionette does.
"""

import base64
import shutil
import socket
import subprocess
import time
import unicodedata

import pytest

DESKTOP = (1000, 600)
PATIENCE = 30  # seconds; a busy machine must not fail a test


class Tab:
    def js(self, script, *arguments):
        """The value of a JavaScript expression, in which `$` and `$$` find elements."""
        return self.call(f"(a) => {{ {self.HELPERS} return {script}; }}", list(arguments))

    HELPERS = """const $ = (it) => document.querySelector(it);
        const $$ = (it) => [...document.querySelectorAll(it)];"""

    def texts(self, selector):
        return self.js("$$(a[0]).map((node) => node.textContent)", selector)

    def boxes(self, selector):
        return self.js("$$(a[0]).map((node) => node.getBoundingClientRect().toJSON())", selector)

    def is_visible(self, selector):
        return self.js("$(a[0])?.checkVisibility() ?? false", selector)

    def is_in_sight(self, selector):
        [box], (width, height) = self.boxes(selector), self.js("[innerWidth, innerHeight]")
        return (
            0 <= box["left"] < box["right"] <= width and box["bottom"] > 0 and box["top"] < height
        )

    def set(self, name, value):
        """Type into a field, or choose from a menu."""
        change = "dispatchEvent(new Event('input', {bubbles: true}))"
        self.js(f"Object.assign($(`[name=${{a[0]}}]`), {{value: a[1]}}).{change}", name, value)

    def wait(self, script):
        deadline = time.monotonic() + PATIENCE
        while not self.js(script):
            assert time.monotonic() < deadline, script
            time.sleep(0.03)

    def open(self, address, size=DESKTOP):
        self.go("about:blank")
        self.resize(*size)
        self.go(address)


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page, self.faults = page, []
        self.call, self.go, self.reload = page.evaluate, page.goto, page.reload
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("request", lambda it: it.is_navigation_request() or self.faults.append(it.url))

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def click(self, selector):
        self.page.locator(selector).first.click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def pdf(self, paper):
        return self.page.pdf(format=paper)


class FirefoxTab(Tab):
    def __init__(self, client):
        self.client, self.faults = client, []
        self.go, self.reload = client.navigate, client.refresh

    def call(self, function, argument):
        script = f"return ({function})(arguments[0])"
        return self.client.execute_script(script, [argument], sandbox=None)

    def resize(self, width, height):
        self.client.set_window_rect(width=width, height=height + 90)

    def click(self, selector):
        self.client.find_element("css selector", selector).click()

    def press(self, *keys):
        from marionette_driver.keys import Keys

        strokes = self.client.actions.sequence("key", "keyboard")
        for key in keys:
            strokes.send_keys(key if len(key) == 1 else getattr(Keys, key.upper()))
        strokes.perform()

    def pdf(self, paper):
        width, height = {"A4": (21, 29.7), "Letter": (21.59, 27.94)}[paper]  # in cm
        options = {"page": {"width": width, "height": height}}
        return base64.b64decode(self.client._send_message("WebDriver:Print", options, key="value"))


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(
        f"no {names[0]} on PATH"
    )


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    path = program("chromium", "chromium-browser")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path, args=["--disable-gpu"])
        yield ChromiumTab(browser.new_page())
        browser.close()


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    from marionette_driver.marionette import Marionette

    path, folder = program("firefox-esr", "firefox"), tmp_path_factory.mktemp("firefox")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    client = Marionette(
        bin=path, port=port, headless=True, workspace=str(folder), gecko_log=str(folder)
    )
    client.start_session()
    yield FirefoxTab(client)
    client.quit(in_app=False)
    client.cleanup()


@pytest.fixture(params=["chromium", "firefox"])
def tab(request):
    """A tab in which, as far as Chromium tells, no page makes a request or logs an error."""
    tab = request.getfixturevalue(request.param)
    tab.faults.clear()
    yield tab
    assert tab.faults == []


@pytest.fixture
def printed(tab, tmp_path):
    """What the tab prints, as a PDF's pages of text."""
    pdftotext = program("pdftotext")

    def pages(paper="A4", *options):
        (tmp_path / "print.pdf").write_bytes(tab.pdf(paper))
        command = [pdftotext, *options, tmp_path / "print.pdf", "-"]
        text = subprocess.check_output(command, encoding="utf-8")
        return unicodedata.normalize("NFKC", text).removesuffix("\f").split("\f")

    return pages


CHAT = """@UTF8
@Begin
@Languages:\t{lang}
@Participants:\t{code} {name} {role}, MOT Mother
@ID:\t{lang}|{corpus}|{code}|{age}|{sex}|||{role}|||
@ID:\t{lang}|{corpus}|MOT|||||Mother|||
{headers}{body}
@End
"""


@pytest.fixture
def transcript(tmp_path):
    """Writes a transcript of these lines, which are the child's unless they say otherwise."""

    def write(*lines, file="f.cha", task="toyplay", date="", design="long", **about):
        usual = {"lang": "eng", "corpus": "test", "age": "4;02.", "sex": ""}
        about = usual | {"code": "CHI", "name": "Ann", "role": "Target_Child"} | about
        headers = {"@Date": date, "@Types": task and f"{design}, {task}, TD"}
        text = CHAT.format(
            headers="".join(f"{name}:\t{value}\n" for name, value in headers.items() if value),
            body="\n".join(
                line if line[0] in "*%@" else f"*{about['code']}:\t{line}"
                for line in lines or ["I want a ball ."]
            ),
            **about,
        )
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(text, encoding="utf-8")
        return tmp_path / file

    return write
