from playwright.sync_api import expect

from bench.harness import table_page
from tests.browser import table
from tests.browser.pages import axe_findings, scrolls_sideways


def test_a_replay_steps_scrubs_plays_and_links_to_a_moment(new_page, site):
    page = table_page.open_scene(
        new_page(reduced_motion="reduce"), site, table.stage(site, "replay")["replay"]
    )
    last = int(page.get_attribute("#moment", "max"))

    def expect_moment(moment):
        expect(page.locator("#step")).to_have_attribute("data-version", str(moment))

    expect_moment(4)
    assert axe_findings(page) == []
    assert not scrolls_sideways(page)

    page.keyboard.press("ArrowRight")
    expect_moment(5)
    page.click("#previous")
    expect_moment(4)
    page.route("**/replay/?at=*", lambda route: route.abort())
    for _step in range(2):
        with page.expect_event("requestfailed"):
            page.click("#next")
        expect(page.locator("#moment")).to_have_value("4")
    page.unroute_all()
    page.click("#next")
    expect_moment(5)
    page.keyboard.press("Home")
    expect_moment(0)
    assert page.locator("#hand button, .open i").count() == 4 * 7

    page.fill("#moment", str(last - 2))
    expect_moment(last - 2)
    page.click("#playing")
    expect_moment(last)
    expect(page.locator("#playing")).to_have_attribute("aria-pressed", "false")

    page.wait_for_url(f"**/replay/?at={last}")
    page.reload()
    expect_moment(last)


def test_the_coach_is_asked_from_the_result_marks_the_replay_and_gives_another_try(new_page, site):
    page = table_page.open_scene(new_page(reduced_motion="reduce"), site, table.stage(site, "coach")["coach"])
    page.get_by_role("link", name="Ask the coach").click()
    expect(page.locator(".moment .why")).to_contain_text("It keeps your Wild for later")
    assert axe_findings(page) == []
    assert not scrolls_sideways(page)

    page.locator("#review > .cluster").get_by_role("link", name="Replay").press("Enter")
    table_page.wait_for_table(page)
    expect(page.locator("#track i")).to_have_count(1)
    page.keyboard.press("End")
    expect(page.locator("#advice form")).to_be_hidden()
    page.keyboard.press("n")
    expect(page.locator("#moment")).to_have_attribute("aria-valuetext", "0, Coach: moment 1 of 1")
    expect(page.locator("#announcer")).to_contain_text("A better one Red 1")
    assert axe_findings(page) == []

    page.get_by_role("button", name="Try it from here").press("Enter")
    page.wait_for_selector("#game[data-live][data-ready]")
    expect(page.locator("#hand button")).to_have_count(4)
