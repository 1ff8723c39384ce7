"""tests/processes crawls a site under a sub-path, but sees no address that a script or style makes."""

import re

from deploy.stack.sites import ROOT

FROM_THE_HOSTS_ROOT = re.compile(r"""["'`]/[a-z"'`].*|url\(/.*|path=/.*""")


def test_no_script_or_style_has_an_address_that_starts_at_the_hosts_root():
    files = [*ROOT.glob("static/js/**/*.js"), *ROOT.glob("static/css/*.css"), ROOT / "static/manifest.json"]

    assert [
        (file.name, each) for file in files for each in FROM_THE_HOSTS_ROOT.findall(file.read_text())
    ] == []
