"""A real Chromium against a real uvicorn on loopback.

`page` runs a test at phone and at desktop size; `@pytest.mark.parametrize("screen", ["desktop"])` picks one.
"""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.cache import cache
from playwright.sync_api import sync_playwright

from tests.browser.chat_page import ChatPage

SCREENS = {
    "phone": {"viewport": {"width": 375, "height": 700}, "is_mobile": True, "has_touch": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
# The console alone misses a refused eval that the page catches.
REPORT_BREACHES = """addEventListener("securitypolicyviolation", (breach) => console.error(
    `Content Security Policy: ${breach.violatedDirective} at ${breach.sourceFile}:${breach.lineNumber}`))"""


# Not for the whole run: Playwright keeps an event loop running in this thread, which other tests trip over.
@pytest.fixture(scope="package")
def chromium():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need chromium on PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(params=list(SCREENS))
def screen(request):
    return request.param


@pytest.fixture
def watch(site, transactional_db):
    """Makes a browser context fail the test, in any of its pages or frames, by a script error, a breach of
    the content policy, or a request to a site that is neither ours nor among `other_sites`."""
    cache.clear()
    contexts, faults = [], []

    def watched(context, other_sites=()):
        context.set_default_timeout(10_000)
        context.add_init_script(REPORT_BREACHES)
        known = (site, "data:", f"blob:{site}", *other_sites)
        context.on("weberror", lambda event: faults.append(event.error.message))
        context.on(
            "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
        )
        context.on("request", lambda sent: sent.url.startswith(known) or faults.append(sent.url))
        contexts.append(context)
        return context

    watched.faults = faults
    yield watched
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def new_context(chromium, site, watch):
    """A watched browser of their own for each visitor, as `new_context(**playwright_options)`."""
    usual = {"base_url": site, "locale": "en-US", "reduced_motion": "reduce"}
    return lambda **options: watch(chromium.new_context(**usual | options))


@pytest.fixture
def page(new_context, screen):
    return new_context(**SCREENS[screen]).new_page()


@pytest.fixture
def check_axe(page):
    def check():
        # Preloading would have axe itself fetch style sheets.
        results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
        serious = [
            each for each in results.response["violations"] if each["impact"] in ("serious", "critical")
        ]
        assert not serious, results.generate_report()

    return check


@pytest.fixture
def chat(page):
    return ChatPage(page)
