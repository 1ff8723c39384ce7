"""Takes pictures of the table's hard states, at the sizes of phones and desktops."""

import argparse
from pathlib import Path

from playwright.sync_api import ViewportSize

from bench.harness import table_page
from bench.harness.staged_site import staged_site

SIZES = ["360x640", "390x844", "844x390", "1280x800"]
SETTLE_MS = 500


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/gallery", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the pictures go")
    parser.add_argument(
        "--scenes", nargs="+", metavar="NAME", help="from bench/harness/scene_list.py; default: all"
    )
    parser.add_argument("--sizes", nargs="+", metavar="WxH", type=viewport, default=map(viewport, SIZES))
    parser.add_argument("--language", default="en")
    parser.add_argument("--dark", action="store_true")
    options = parser.parse_args()
    sizes = list(options.sizes)
    with staged_site() as (site, browser, scenes):
        if unknown := set(options.scenes or ()) - set(scenes.SCENES):
            parser.error(f"no scene is called {', '.join(unknown)}; there are {', '.join(scenes.SCENES)}")
        page = browser.new_page(locale=options.language, color_scheme="dark" if options.dark else "light")
        for name in options.scenes or scenes.SCENES:
            for size in sizes:
                page.set_viewport_size(size)
                staged = scenes.stage(scenes.SCENES[name])
                table_page.open_scene(page, site, staged)
                at_table = page.locator("#game").count() > 0
                faults = table_page.layout_faults(page) if at_table and name != "countdown" else []
                if staged["click"]:
                    table_page.tap(page, staged["click"])
                page.wait_for_timeout(SETTLE_MS if at_table else 3 * SETTLE_MS)
                picture = options.folder / f"{name}-{size['width']}x{size['height']}.png"
                page.screenshot(path=picture, full_page=not at_table)
                print(picture, *faults, sep="\n  ", flush=True)


def viewport(text: str) -> ViewportSize:
    width, height = map(int, text.split("x"))
    return {"width": width, "height": height}


if __name__ == "__main__":
    main()
