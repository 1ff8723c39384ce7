import gzip
import json
import re
import struct
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from pytest_django.asserts import assertInHTML

from gameplay.engine.decks import DECKS
from gameplay.engine.decks.classic import CLASSIC
from gameplay.table.pictures import picture_id
from gameplay.templatetags.cards import card_pictures, deck_art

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


def assert_whole(art):
    drawn = ids(art)
    assert len(drawn) == len(set(drawn))
    assert set(targets(art)) <= set(drawn)


@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_a_decks_art_completes_the_documents_and_repeats_none_of_it(deck):
    pictures = [
        picture_id(name, named, dark=bool(number))
        for number, side in enumerate(deck.sides)
        for name, color, _face in side.cards()
        for named in ([None] if color else [None, *(suit.name for suit in side.suits)])
    ]
    art = sprites() + deck_art(deck)
    assert_whole(art)
    assert len(set(pictures)) == len(pictures)
    assert {*pictures, *(f"i-{color}" for color in deck.suits)} <= set(ids(art))
    assert re.findall('data-suit="(.+?)"', art) == list({**CLASSIC.suits, **deck.suits})


@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_no_card_is_told_from_another_by_its_colour_alone(deck):
    assert len({suit.shape for suit in deck.suits.values()}) == len(deck.suits)
    faces = set(deck.face_of.values())
    assert len({(face.wild, face.glyph) for face in faces}) == len(faces)


def test_every_face_that_the_classic_deck_lacks_is_explained_in_a_line():
    known = {face.name for face in CLASSIC.face_of.values()}
    new = [face for deck in DECKS.values() for face in deck.face_of.values() if face.name not in known]
    assert new
    assert [face.name for face in new if not 0 < len(face.explained) <= 75] == []


def test_a_page_can_bring_any_one_card_alone():
    document = sprites()
    for name in {name for deck in DECKS.values() for name in deck.face_of} - set(CLASSIC.face_of):
        art = card_pictures(f"{name} back", "red-7")
        assert_whole(document + art)
        assert re.findall('<symbol id="([cd].+?)"', art) == [picture_id(name, None)]


def test_the_document_holds_the_classic_deck_alone_and_a_classic_screen_brings_nothing():
    art = render_to_string("parts/card_art.html")
    assert len(re.findall('<symbol id="[cd]', art)) == 67
    assert len(gzip.compress(art.encode())) < 2400
    assert deck_art(CLASSIC) == card_pictures("red-7 wild back") == ""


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
