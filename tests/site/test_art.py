import gzip
import json
import re
import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from pytest_django.asserts import assertInHTML

from gameplay.engine.decks.classic import CLASSIC

TEMPLATES = Path(__file__).parents[2] / "templates"
WILDS = ("wild", "wild-draw4")


def sprites():
    return render_to_string("parts/card_art.html") + render_to_string("parts/icon_art.html")


def ids(markup):
    return re.findall(r' id="([^"]+)"', markup)


def targets(markup):
    return re.findall(r'href="#([^"]+)"', markup)


def card(name, color=None):
    return render_to_string("parts/card.html", {"card": name, "color": color})


def static_bytes(name):
    return Path(finders.find(name)).read_bytes()


def test_every_card_has_a_picture_of_its_own():
    faces = [card(name) for name in {*CLASSIC.face_of, "back"}] + [
        card(wild, c) for wild in WILDS for c in CLASSIC.suits
    ]
    pictures = {targets(face)[0] for face in faces}
    assert len(pictures) == len(faces) == 67
    assert pictures <= set(ids(sprites()))


def test_only_a_wild_takes_the_named_colour():
    assert card("blue-7", "red") == card("blue-7")
    assert card("back", "red") == card("back")


def test_a_card_is_short_on_the_wire():
    assert max(len(card(name)) for name in CLASSIC.face_of) <= 64


def test_the_sprites_hold_everything_they_point_to_once():
    drawn = ids(sprites())
    assert len(drawn) == len(set(drawn))
    assert set(targets(sprites())) <= set(drawn)


def test_the_sprites_name_no_card():
    assert [name for name in set(CLASSIC.face_of) if name in sprites()] == []


def test_every_icon_that_a_template_asks_for_is_drawn():
    source = "".join(path.read_text() for path in TEMPLATES.rglob("*.html"))
    wanted = {f"i-{name}" for name in re.findall(r"""\bicon[= ]["']([\w-]+)["']""", source)}
    assert "i-cards" in wanted
    assert wanted - set(ids(sprites())) == set()


def test_every_drawing_that_a_template_reuses_is_there():
    source = "".join(path.read_text() for path in TEMPLATES.rglob("*.html"))
    wanted = set(re.findall(r'<use href="#([\w-]+)"', source))
    assert "emblem" in wanted
    assert wanted - set(ids(sprites() + source)) == set()


def test_what_every_page_loads_stays_under_25_kb():
    page = render_to_string("500.html")
    names = set(re.findall(r'"/static/([^"]+\.(?:css|js|svg))"', page))
    own = [static_bytes(name) for name in names if not name.startswith("django_htmx/")]
    assert len(own) >= 8
    assert sum(len(gzip.compress(each)) for each in [*own, page.encode()]) < 25_000


@pytest.mark.django_db
def test_the_manifest_is_linked_and_its_icons_have_the_stated_sizes(client):
    assertInHTML('<link rel="manifest" href="/static/manifest.json">', client.get("/").text)
    icons = json.loads(static_bytes("manifest.json"))["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    for icon in icons:
        width, height = struct.unpack(">II", static_bytes(icon["src"])[16:24])
        assert icon["sizes"] == f"{width}x{height}"
