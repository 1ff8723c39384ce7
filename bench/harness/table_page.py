"""Opens the table's page, taps it, and looks at it as a person would."""

from pathlib import Path
from typing import Any

from playwright.sync_api import Error, Page

from deploy.stack import Site

# The selector of the next thing to click; "" while there is nothing, and "over" at the end.
NEXT_CLICK = """() => {
  if (document.querySelector("#verdict, #step[data-over]")) return "over";
  if (!document.querySelector("#game[data-ready]:not([data-busy])")) return "";
  if (document.documentElement.dataset.link !== "up") return "";
  return [
    ".sheet[open] .options button", "#back", "#uno[aria-disabled=false]:not(.pressed)",
    "#hand [data-playable]", "#accept", "#color-1", "#keep", "#deck[aria-disabled=false]",
  ].find((selector) => document.querySelector(selector)) ?? "";
}"""

# A dialog grows as it opens, so a place that is measured then may have moved by the time of the click.
MIDDLE = """(selector) => {
  const element = document.querySelector(selector);
  for (const opening of element?.closest("dialog")?.getAnimations() ?? []) opening.finish();
  const box = element?.getBoundingClientRect();
  return box?.width ? [box.x + box.width / 2, box.y + box.height / 2] : null;
}"""


def wait_for_table(page: Page) -> None:
    page.wait_for_selector("[data-link=up] #game[data-ready], #game[data-ready]:not([data-live])")


def tap(page: Page, selector: str) -> None:
    """A click in the middle of it, without waiting for any motion to end."""
    middle = page.evaluate(MIDDLE, selector)
    if middle is None:
        raise Error(f"there is no {selector} to tap")
    # Any key in between tells the page that this is no slip of the finger, however soon it comes.
    page.keyboard.press("Shift")
    page.mouse.click(*middle)


def open_scene(page: Page, site: Site, staged: dict[str, Any], seat: int = 0) -> Page:
    page.context.add_cookies([{"name": "sessionid", "value": staged["sessions"][seat], "url": site.url}])
    page.goto(site.url + staged["path"])
    if page.locator("#game").count():
        wait_for_table(page)
    return page


def layout_faults(page: Page) -> list[str]:
    return list(page.evaluate(Path(__file__).with_name("table_faults.js").read_text()))
