"""Plays a seat by clicking, and looks at the table as a person would."""

import json
import time
from pathlib import Path

from playwright.sync_api import Error

# The selector of the next thing to click; "" while there is nothing, and "over" at the end.
NEXT_CLICK = """() => {
  if (document.querySelector("#verdict, #step[data-over]")) return "over";
  if (!document.querySelector("#game[data-ready]:not([data-busy])")) return "";
  if (document.documentElement.dataset.link !== "up") return "";
  return [
    ".sheet[open] .options button", "#back", "#uno[aria-disabled=false]:not(.pressed)",
    "#hand [data-playable]", "#accept", "#keep", "#deck[aria-disabled=false]",
  ].find((selector) => document.querySelector(selector)) ?? "";
}"""

MIDDLE = """(selector) => {
  const box = document.querySelector(selector)?.getBoundingClientRect();
  return box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : null;
}"""


def wait_for_table(page):
    page.wait_for_selector("[data-link=up] #game[data-ready], #game[data-ready]:not([data-live])")


def tap(page, selector):
    """A click in the middle of it, without waiting for any motion to end."""
    middle = page.evaluate(MIDDLE, selector)
    if middle is None:
        raise Error(f"there is no {selector} to tap")
    page.mouse.click(*middle)


def play_to_the_end(*pages, act=tap, seconds=120):
    """Each page makes the first move that it is offered, until all of them show the result."""
    playing, end = list(pages), time.monotonic() + seconds
    while playing:
        assert time.monotonic() < end, "the match did not end"
        for page in playing[:]:
            try:
                selector = page.evaluate(NEXT_CLICK)
                if selector == "over":
                    playing.remove(page)
                elif selector:
                    act(page, selector)
                else:
                    page.wait_for_timeout(15)
            except Error:
                # The table moved on between the look and the click, or the page is loading.
                if page.is_closed():
                    raise
    for page in pages:
        page.wait_for_selector("#verdict")


def stage(site, *names):
    """Sets up scenes from tests/table/scenes.py on the server, and returns them by name."""
    return json.loads(site.python(f"from tests.table import scenes; scenes.print_staged(*{names!r})"))


def open_scene(page, site, staged, seat=0):
    page.context.add_cookies([{"name": "sessionid", "value": staged["sessions"][seat], "url": site.url}])
    page.goto(site.url + staged["path"])
    if page.locator("#game").count():
        wait_for_table(page)
    return page


def layout_faults(page):
    return page.evaluate(Path(__file__).with_name("table_faults.js").read_text())
