import os
import subprocess
import sys
from contextlib import contextmanager

import pyarrow as pa
import pytest
from filelock import FileLock
from playwright.sync_api import expect

import dq

IDLE = "body[aria-busy=false]"


def visit(page, address):
    """Ordered by spend, the questions are on 007, c, b, 4 and d."""
    page.set_default_timeout(15_000)
    page.goto(address)
    page.wait_for_selector(IDLE)
    page.select_option("[name=order]", "spend")
    press(page)
    return page


def press(page, *keys):
    page.wait_for_selector(IDLE)
    for key in keys:
        page.keyboard.press(key)
        page.wait_for_selector(IDLE)


def asked(page):
    return page.inner_text("thead .own .quiet").split(" · ")[1].split()[0]


@pytest.fixture
def tab(page, serve, store):
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog))
    yield visit(page, serve(store))
    assert not faults


@contextmanager
def command(store):
    """The real command, with no Java to be found, and killed rather than stopped."""
    arguments = [sys.executable, "-m", "dq", "review", str(store)]
    without_java = os.environ | {"PATH": "", "JAVA_HOME": str(store / "none")}
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, env=without_java) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.kill()


def test_answers_by_keyboard_survive_a_restart_and_bind_the_next_run(page, store, masters):
    with command(store) as address:
        press(visit(page, address), "1", "n")
        second = page.inner_text("thead th:nth-child(4) .quiet").split(" · ")[1]
        press(page, "2", "s", "1", "u")
        assert asked(page) == "d"
    with command(store) as address:
        visit(page, address)
        assert (page.inner_text("#progress-text"), asked(page)) == ("3 of 5 answered", "4")
        press(page, "ArrowUp")
        assert page.inner_text(".banner").startswith(f"Accepted old · {second}")
    summary = dq.run({"later": pa.table({"id": ["z"], "name": ["velvet curtain"]})}, store)
    master = masters(store)
    assert master["007"] == master["008"] == master["1"]
    assert master["b"] == master[second]
    assert master["c"] != master["5"]
    assert master["d"] != master["6"]
    assert summary.queued == 2


def test_differing_words_conflicts_reasons_and_images_are_shown(tab):
    expect(tab.locator(".compare img").first).to_have_js_property("naturalWidth", 40)
    press(tab, "s")
    assert tab.locator(".compare mark.differs").all_inner_texts() == ["8", "2"]
    assert tab.locator(".compare td.bad").all_inner_texts() == ["8", "2"]
    assert "95% alike" in tab.inner_text(".compared .merit")
    assert "strength grade: 8 against 2" in tab.inner_text(".why")


def test_users_text_stays_text_everywhere(tab):
    press(tab, *["s"] * 4)
    assert "<img src=x onerror=alert(1)></td>" in tab.inner_text(".compared")
    for keys in (["g"], ["a"], ["/", *"gadget"], ["n", "h"]):
        press(tab, *keys)
        assert "<img src=x" in tab.inner_text("#panel")
        assert tab.locator("img[src=x]").count() == 0
        press(tab, "Escape")


def test_two_tabs_do_not_overwrite_each_other(tab, store):
    other = visit(tab.context.new_page(), tab.url)
    other.route("**/api/overview", lambda route: None)  # so that it has not heard of the first tab's answer
    press(tab, "n")
    press(other, "1")
    assert "already answered" in other.inner_text("#notice")
    press(other, "s", "n")
    press(tab, "ArrowDown", "u")
    states = dq.decisions(store).query("kind != 'undo'")[["kind", "record_id", "state"]].to_numpy().tolist()
    assert states == [["keep", "007", "undone"], ["keep", "c", "waiting"]]


def test_a_key_that_is_held_down_answers_once(tab, store):
    for _ in range(3):
        tab.keyboard.down("n")
        press(tab)
    assert len(dq.decisions(store)) == 1


def test_a_master_from_the_search_can_be_accepted(tab, store):
    press(tab, "/", *"quartz", "ArrowDown", "ArrowRight", "Enter")
    assert dq.decisions(store)[["record_id", "other_id"]].to_numpy().tolist() == [["007", "7"]]


def test_a_filtered_set_is_accepted_after_its_preview(tab, store, open_rows):
    tab.select_option("[name=source]", '"new"')
    press(tab, "a")
    assert tab.inner_text("#panel-title") == "Accept the first candidate of 2 questions?"
    assert dq.decisions(store).empty
    press(tab, "Enter")
    assert open_rows(store) == {"b", "c", "4"}


def test_a_failed_apply_says_why_and_keeps_the_decisions(tab, store):
    with FileLock(store / "_lock"):
        press(tab, "n", "p")
        expect(tab.locator("#notice")).to_contain_text("Another dq command is writing", timeout=30_000)
    expect(tab.locator("#apply")).to_be_enabled()


@pytest.mark.slow
def test_apply_puts_a_split_an_edit_and_an_answer_into_the_tables(tab, store, masters):
    press(tab, "c", "ArrowDown", "ArrowRight", "Enter", "Escape")
    press(tab, "s", "n", "e", *" tall", "Enter", "p")
    expect(tab.locator("#applying")).to_be_visible()
    expect(tab.locator("#notice")).to_contain_text("Applied", timeout=300_000)
    assert masters(store)["1"] != masters(store)["2"]
    assert dq.view(store, "b")["name"].tolist() == ["oak step ladder model ad tall"]
    assert set(dq.decisions(store)["state"]) == {"applied"}
    press(tab, "h")
    assert "edit" in tab.inner_text("#panel .scrolls:last-child")
