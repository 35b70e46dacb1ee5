"""A real browser on the page. Any error in its console fails the test."""

import os
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from support.data import missing

NASTY = "<img src=x onerror=alert(1)>"
HALL = "hall.test"
"""A name for the loopback address that the browser does not trust, like a laptop's address in a hall."""

NOTATION = re.compile(r"\b(?:[2-9TJQKA][gkbr]|[a-z]{3,}\d|mahjong|seat \d|heuristic|North|East|South|West|secret)\b|=")
"""The program's words, which a player should not be shown."""

PHONE, LAPTOP = {"width": 375, "height": 740}, {"width": 1280, "height": 860}

# The first draws no window around the page, and so takes half the time.
_PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    found = os.environ.get("DECKLOG_TEST_BROWSER") or next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if not found:
        missing("Chromium: install it (Debian: apt-get install chromium-headless-shell), or set DECKLOG_TEST_BROWSER")
    flags = [
        "--disable-gpu",
        "--disable-quic",
        "--no-proxy-server",
        f"--host-resolver-rules=MAP {HALL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=flags)


class Visitors:
    """Each is a browser of its own. `errors` may be `allowed` by a part of their text, such as a refusal's status."""

    def __init__(self, browser):
        self._browser, self._contexts = browser, []
        self.errors, self.allowed = [], []

    def blank(self, **options):
        context = self._browser.new_context(**{"viewport": LAPTOP, "reduced_motion": "reduce", **options})
        self._contexts.append(context)
        return self.tab(context)

    def tab(self, context):
        """Another tab of a browser that is open."""
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda dialog: (self.errors.append(f"a script ran: {dialog.message}"), dialog.dismiss()))
        return page

    def __call__(self, url, path="/", caller=None, **options):
        """A page at `#path`, signed in as the `caller` of `support.server` if there is one."""
        page = self.blank(**options)
        if caller:
            page.goto(f"{url}/#/sign-in?token={caller.token}&to=/")
            expect(page.locator("#me")).to_be_visible()
            expect(page.locator("h1")).to_be_visible()
        page.goto(f"{url}/#{path}")
        return page

    def close(self):
        for context in self._contexts:
            context.close()
        return [error for error in self.errors if not any(part in error for part in self.allowed)]


def fits(page):
    """Whether the page needs no scrolling sideways."""
    return page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def submit(page, verb, *, warned=False):
    press(page.get_by_role("dialog"), verb)
    if warned:
        press(page, "Go on")
    expect(page.get_by_role("dialog")).to_have_count(0)


def open_tab(page, name):
    tab = page.get_by_role("navigation", name="Tournament").get_by_role("link", name=name)
    tab.click()
    expect(tab).to_have_attribute("aria-current", "page")


def downloaded(page, name, path):
    with page.expect_download() as download:
        press(page, name)
    download.value.save_as(path)
    return path


def lose_the_answer(route):
    """Lets a request reach the server, and fails it for the page."""
    route.fetch(url=route.request.url.replace(HALL, "127.0.0.1"))
    route.abort()
