"""Plays a seat by clicking, at a table that was dealt or staged."""

import json
import time

from playwright.sync_api import Error

from bench.harness.table_page import NEXT_CLICK, layout_faults, tap


def play_to_the_end(*pages, act=tap, seconds=120):
    """Each page makes the first move that it is offered, until all of them show the result."""
    _play(pages, NEXT_CLICK, act, seconds)
    for page in pages:
        page.wait_for_selector("#verdict")


def play_a_few_turns(*pages):
    _play(
        pages,
        f'() => document.querySelector("#step").dataset.decision > 6 ? "over" : ({NEXT_CLICK})()',
        tap,
        60,
    )


def _play(pages, next_click, act, seconds):
    playing, end = list(pages), time.monotonic() + seconds
    while playing:
        assert time.monotonic() < end, "the match did not get that far"
        for page in playing[:]:
            try:
                selector = page.evaluate(next_click)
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


def faults_on(page, screens):
    faults = []
    for width, height in screens:
        page.set_viewport_size({"width": width, "height": height})
        faults += [f"{width}x{height}: {fault}" for fault in layout_faults(page)]
    return faults


def stage(site, *names):
    """Sets up scenes from bench/harness/scene_list.py on the server, and returns them by name."""
    return json.loads(site.python(f"from bench.harness import scenes; scenes.print_staged(*{names!r})"))
