"""A house bot's emote at the table, and the two switches that mute it."""

from playwright.sync_api import expect

from bench.harness import table_page
from gameplay.table.messages import Emote, Reaction
from gameplay.table.painter import Painter
from tests.browser import table

HEAR = "html => htmx.swap(document.body, html, { swapStyle: 'none' })"
# A bot's emote is put off a little, so a timer that is set after it also ends after it.
OUTWAIT = "() => new Promise((done) => setTimeout(done, 750))"


def test_bots_are_muted_apart_from_people_and_with_them(new_page, site):
    page, log = table_page.open_scene(new_page(), site, table.stage(site, "duel")["duel"]), "#announcer"

    def hear(*messages):
        for message in messages:
            page.evaluate(HEAR, message.as_html(Painter("en")))
        page.evaluate(OUTWAIT)

    hear(Reaction(1, "ouch"))
    expect(page.locator(log)).to_contain_text("Ouch!")
    page.keyboard.press("?")
    page.uncheck("[data-setting=reactions]")
    hear(Reaction(1, "laugh"))
    page.check("[data-setting=reactions]")
    page.uncheck("[data-setting=emotes]")
    hear(Reaction(1, "laugh"))
    page.uncheck("[data-setting=reactions]")
    page.check("[data-setting=emotes]")
    page.evaluate(HEAR, Emote(1, "wow").as_html(Painter("en")))
    expect(page.locator(log)).to_contain_text("Wow!")
    expect(page.locator(log)).not_to_contain_text("Ha ha!")
