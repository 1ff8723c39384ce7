from itertools import count

from axe_playwright_python.sync_playwright import Axe

from bench.harness.visitor import PASSWORD

_numbers = count(1)


def sign_up(page, stem="player"):
    """Registers under a name that no other test has, and returns it."""
    name = f"{stem}{next(_numbers)}"
    page.goto("/accounts/signup/")
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    with page.expect_navigation():
        page.press("[name=password2]", "Enter")
    return name


def axe_findings(page):
    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    violations = Axe().run(page, options=options).response["violations"]
    return [f"{each['id']}: {node['html'][:160]}" for each in violations for node in each["nodes"]]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
