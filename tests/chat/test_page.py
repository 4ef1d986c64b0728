"""The HTML view, in headless Chromium."""

import json
import shutil

import pytest
from helpers import CHANNEL, ta
from playwright.sync_api import expect, sync_playwright

from textaccess import Message
from textaccess.chat.page import as_page


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, tmp_path):
    page = browser.new_page()
    problems = []
    page.on("pageerror", problems.append)
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url.endswith("page.html") or problems.append(request.url))

    def visit(html):
        (tmp_path / "page.html").write_text(html, "utf-8")
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield visit
    page.close()
    assert problems == []


def test_following_and_searching_by_keyboard(visit):
    page = visit(ta("disentangle", "--to", "html", CHANNEL).out)
    status, messages = page.get_by_role("status"), page.get_by_role("main").get_by_role("listitem")
    expect(status).to_have_text("14 messages in 3 threads")
    for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(status).to_have_text("Following thread #2: 5 messages")
    expect(page.get_by_role("navigation").get_by_role("button", pressed=True)).to_be_focused()
    expect(messages.get_by_role("button", name="Thread #2")).to_have_count(5)
    page.keyboard.press("Escape")
    expect(messages).to_have_count(14)
    page.keyboard.press("/")
    page.keyboard.type("CABLE")
    expect(status).to_have_text("2 messages found in 1 thread")
    messages.first.get_by_role("button").click()
    expect(status).to_have_text("Following thread #1: 5 messages")


def test_what_people_typed_stays_text(visit):
    typed = "</script><script>document.title='x'</script><img src=a onerror=alert(1)><!-- $script"
    record = {"ta": 1, "log": typed, "speaker": typed, "time": typed, "text": typed}
    page = visit(ta("disentangle", "--to", "html", stdin=json.dumps(record)).out)
    expect(page.locator("#messages .speaker")).to_have_text(typed)
    expect(page.locator("img")).to_have_count(0)
    assert page.title() == f"Threads of {typed}"


def test_a_long_log_is_paged(visit):
    messages = (
        Message(index=at, speaker="ana", text=f"line {at}.", thread=at - at % 10, reply_to=at - 1 if at % 10 else None)
        for at in range(50_000)
    )
    page = visit("\n".join(as_page(messages)))
    expect(page.get_by_role("status")).to_have_text("50,000 messages in 5,000 threads")
    assert page.locator("*").count() < 5000
    page.get_by_role("main").get_by_role("button", name="Next").click()
    expect(page.locator("#messages li").first).to_contain_text("line 400.")
    page.get_by_label("Search").fill("line 49999.")
    page.get_by_role("button", name="Thread #49990").click()
    page.keyboard.press("Escape")
    expect(page.locator("#messages li", has_text="line 49990.")).to_be_in_viewport()
