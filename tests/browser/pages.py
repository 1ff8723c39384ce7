import re
from itertools import count

from axe_playwright_python.base import AXE_SCRIPT

from bench.harness.visitor import PASSWORD

# The whole report would take longer to leave the page than to make. Preloading is for audio and video.
AXE_FINDINGS = """async () => {
  const rules = { "target-size": { enabled: true } };
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false, rules });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`));
}"""

_numbers = count(1)


def sign_up(page, stem="player"):
    """Registers under a name that no other test has, and returns it."""
    name = f"{stem}{next(_numbers)}"
    # An open page would notice that its log-in has changed, and load itself again across the visit below.
    if page.url != "about:blank":
        page.goto("about:blank")
    form = page.request.get("/accounts/signup/").text()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
    fields = {"csrfmiddlewaretoken": token, "username": name, "password1": PASSWORD, "password2": PASSWORD}
    page.goto(page.request.post("/accounts/signup/", form=fields, max_redirects=0).headers["location"])
    return name


def axe_findings(page):
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(AXE_SCRIPT)
    return page.evaluate(AXE_FINDINGS)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def wait_for_others(page):
    """This document never asks for bots at once, whoever another test has left online."""
    page.evaluate("document.addEventListener('submit', ({ target }) => target.elements.now?.remove())")
