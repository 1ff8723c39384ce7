"""A visitor's first match in the engines of the other phones: with motion, a lost link and a sign-up."""

from contextlib import suppress

import pytest

from bench.harness.table_page import MIDDLE, NEXT_CLICK
from bench.harness.visitor import PASSWORD, wait_until
from tests.browser import engines

EVERY_CARD_SHOWS = """() => {
  const cards = [...document.querySelectorAll("#hand button")];
  const held = document.querySelector(".near .status b");
  const shows = (card) => {
    const picture = card.querySelector("use")?.ownerSVGElement.getBoundingClientRect();
    return picture?.width > 30 && Math.abs(picture.top - card.getBoundingClientRect().top) < 40;
  };
  return cards.length >= 7 && cards.length === Number(held.textContent) && cards.every(shows);
}"""
HAS = "(selector) => Boolean(document.querySelector(selector))"
SAYS = "([selector, words]) => document.querySelector(selector)?.textContent.includes(words)"


def wait_for(page, function, argument=None, seconds=60):
    def answer():
        with suppress(*engines.PAGE_CHANGED):
            return page.evaluate(function, argument)

    return wait_until(answer, seconds, what=argument or function)


def tap(page, selector):
    page.evaluate(
        "(selector) => document.querySelector(selector)?.scrollIntoView({block: 'nearest'})", selector
    )
    if middle := page.evaluate(MIDDLE, selector):
        page.click(*middle)


def play_on(page):
    """Returns whether the match is over."""
    with suppress(*engines.PAGE_CHANGED):
        if (selector := page.evaluate(NEXT_CLICK)) and selector != "over":
            tap(page, selector)
        return selector == "over"


def go_back_to_fresh_pages(page, site):
    """As a new member. Back must bring neither the gift that was claimed, nor the fragment that came last."""
    page.open(site.url)
    tap(page, "button#gift")
    wait_for(page, SAYS, ["#gold-badge", "554"])
    tap(page, ".site-nav a[href$='/friends/']")
    wait_for(page, HAS, "[data-link=up] #friend-lists")
    page.evaluate("""() => {
      const mark = () => document.getElementById("main").classList.add("refetched");
      document.addEventListener("htmx:afterSwap", mark, { once: true });
      htmx.trigger(document.body, "uno:friends");
    }""")
    wait_for(page, HAS, ".refetched")
    tap(page, ".site-nav a[href$='/rules/']")
    wait_for(page, HAS, ".how-to-play")
    for fresh in (".site #main:not(.refetched) #friend-lists", "p#gift"):
        page.evaluate("() => history.back()")
        wait_for(page, HAS, fresh, seconds=15)
    assert page.evaluate(SAYS, ["#gold-badge", "554"])


@pytest.mark.parametrize(
    "engine",
    [
        pytest.param(
            engines.webkit,
            marks=pytest.mark.skipif(not engines.WEBKIT_DRIVER, reason="needs webkit2gtk-driver and xvfb"),
        ),
        pytest.param(engines.firefox, marks=pytest.mark.skipif(not engines.FIREFOX, reason="needs Firefox")),
    ],
)
def test_a_visitor_plays_a_whole_match_through_a_restart_and_signs_up(site, engine):
    with engine() as page:
        page.open(site.url)
        assert page.evaluate(HAS, "#too-old[hidden]")
        tap(page, "button[value=practice]")
        wait_for(page, HAS, "[data-link=up] #game[data-ready]")
        wait_for(page, EVERY_CARD_SHOWS)

        site.processes["server"].stop()
        wait_for(page, HAS, "[data-link=down]")
        site.processes["server"].start()
        wait_for(page, HAS, "[data-link=up]")
        wait_until(lambda: play_on(page), 260, what="the end")
        wait_for(page, HAS, "[data-link=up] #verdict")
        result = page.evaluate("() => location.pathname")

        tap(page, "#sign-up")
        wait_for(page, HAS, "[data-link=up] [name=username]")
        for name, text in (
            ("username", f"from_{engine.__name__}"),
            ("password1", PASSWORD),
            ("password2", PASSWORD),
        ):
            page.type(f"[name={name}]", text)
        tap(page, "main form button")
        wait_for(page, HAS, "body:has(#verdict) .site-account .coin")
        assert page.evaluate("() => location.pathname") == result
        go_back_to_fresh_pages(page, site)
