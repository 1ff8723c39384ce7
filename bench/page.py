"""Measures the table's page: a first visit's bytes, each update's time in the browser, and the painter."""

import argparse
import json
import statistics
import time
from collections import Counter
from dataclasses import replace
from typing import Any

from playwright.sync_api import Browser

from bench.harness import table_page
from bench.harness.browser import PHONE
from bench.harness.staged_site import staged_site
from deploy.stack import Embedded

SLOWDOWN = 4
SECONDS = 25

Record = dict[str, Any]


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run page", description=__doc__)
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    with staged_site(UNO_BOT_DELAY_SECONDS="0.4") as (site, browser, scenes):
        against_bots = {"names": ["Mina", *[None] * 9], "first_match": True}
        small = replace(scenes.SCENES["first-match"], **against_bots)
        large = replace(scenes.SCENES["korean-names"], game={}, moves=(), **against_bots)
        figures = {
            "first_visit_bytes": first_visit(browser, site, scenes.stage(small)),
            "update_ms": {
                "4 seats, 7 cards": updates(browser, site, scenes.stage(small, patient=True)),
                "10 seats, 30 cards": updates(browser, site, scenes.stage(large, patient=True)),
            },
            "painter": painter(),
        }
    print(json.dumps(figures, indent=None if as_json else 2))


def first_visit(browser: Browser, site: Embedded, staged: Record) -> dict[str, int]:
    """Bytes received with an empty cache, headers and the socket's first update included."""
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        sizes: Counter[str] = Counter()
        kinds: dict[str, str] = {}
        devtools = context.new_cdp_session(page)

        def count(kind: str, size: int) -> None:
            sizes.update({kind: size, "total": size})

        devtools.on("Network.responseReceived", lambda e: kinds.update({e["requestId"]: e["type"].lower()}))
        devtools.on("Network.loadingFinished", lambda e: count(kinds[e["requestId"]], e["encodedDataLength"]))
        devtools.on(
            "Network.webSocketFrameReceived", lambda e: count("socket", len(e["response"]["payloadData"]))
        )
        devtools.send("Network.enable")
        table_page.open_scene(page, site, staged).wait_for_load_state("networkidle")
        return sizes


def updates(browser: Browser, site: Embedded, staged: Record) -> dict[str, float]:
    """The main thread's tasks while a seat plays, with motion and sound on and the CPU slowed."""
    with browser.new_context(viewport=PHONE) as context:
        page = table_page.open_scene(context.new_page(), site, staged)
        # Should the match end, this keeps the result from loading in the middle of the trace.
        page.route(page.url, lambda route: route.fulfill(status=204))
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(1000)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        browser.start_tracing(page=page, categories=["toplevel", "devtools.timeline"])
        end = time.monotonic() + SECONDS
        while time.monotonic() < end and (selector := page.evaluate(table_page.NEXT_CLICK)) != "over":
            if selector:
                page.evaluate("(selector) => document.querySelector(selector)?.click()", selector)
            page.wait_for_timeout(500)
        return summary(json.loads(browser.stop_tracing())["traceEvents"])


def summary(trace: list[Record]) -> dict[str, float]:
    """In the thread's CPU time, which includes the slowdown. A busy machine still lengthens it."""
    messages = [event for event in trace if event["name"] == "FunctionCall" and is_message(event)]
    thread = (messages[0]["pid"], messages[0]["tid"])
    tasks = [
        event
        for event in trace
        if event["name"] == "ThreadControllerImpl::RunTask"
        and (event["pid"], event["tid"]) == thread
        and "tdur" in event
    ]
    handling = [
        task["tdur"] / 1000
        for task in tasks
        if any(task["ts"] <= message["ts"] <= task["ts"] + task["dur"] for message in messages)
    ]
    return {
        "updates": len(handling),
        "median": round(statistics.median(handling), 1),
        "p95": round(statistics.quantiles(handling, n=20, method="inclusive")[-1], 1),
        "longest": round(max(handling), 1),
        "longest_task_of_any_kind": round(max(task["tdur"] for task in tasks) / 1000, 1),
    }


def is_message(call: Record) -> bool:
    return bool(call["args"].get("data", {}).get("functionName") == "socket.onmessage")


def painter() -> dict[str, float]:
    """CPU time and size of an update, over 200 four-seat matches after 200 others have warmed the caches."""
    from bench.harness.random_matches import random_match, seen
    from gameplay.table.painter import Painter

    spent: list[float] = []
    sizes: list[int] = []
    for seed in range(400):
        if seed == 200:
            spent, sizes = [], []
        tables, one = [seen(snapshot, 0) for snapshot in random_match(seed)], Painter("en")
        start = time.thread_time()
        sent = [one.update(each) for each in tables]
        spent.append(time.thread_time() - start)
        sizes += [len(update.encode()) for update in sent]
    return {
        "microseconds": round(sum(spent) / len(sizes) * 1e6, 1),
        "mean_bytes": round(statistics.mean(sizes)),
        "p99_bytes": round(statistics.quantiles(sizes, n=100)[-1]),
    }


if __name__ == "__main__":
    main()
