"""Text that never reaches a catalogue, because nobody marked it."""

import ast
import re

import pytest

from deploy.stack.sites import ROOT
from tests.languages.reading import english_in

APPS = ["accounts", "config", "core", "economy", "gameplay", "rooms"]
MARKED_OR_HIDDEN = re.compile(
    r"{% (blocktranslate|comment)\b.*?{% end\1 %}|{#.*?#}|{% block body_class %}[^{]*", re.DOTALL
)
TAG = re.compile(r"{%.*?%}|{{.*?}}")
# A capitalised literal handed to an include or a filter, such as label="Save" or |default:"Nobody".
BARE_ARGUMENT = re.compile(r"""[=:]["']([A-Z][a-z][^"']*)["']""")


def unmarked_in(template):
    rest = MARKED_OR_HIDDEN.sub(" ", template)
    arguments = [text for tag in TAG.findall(rest) for text in BARE_ARGUMENT.findall(tag)]
    return english_in(TAG.sub("", rest)) + arguments


def test_no_template_shows_text_outside_a_translation_tag():
    found = {
        path: unmarked_in(path.read_text())
        for path in (ROOT / "templates").rglob("*.*")
        if path.suffix != ".code"
    }
    assert found
    assert {str(path.relative_to(ROOT)): texts for path, texts in found.items() if texts} == {}


@pytest.mark.parametrize(
    "template",
    [
        "<p>{% if late %}Hurry{% endif %}</p>",
        '<button aria-label="Hurry"></button>',
        '<input placeholder="{{ name }} Hurry">',
        '<img alt="Hurry"><code>serve</code>',
        '<kbd>Enter</kbd><abbr title="Hurry">?</abbr>',
        '<div data-lost="Hurry"></div>',
        '<meta property="og:title" content="Hurry">',
        '{% include "part.html" with icon="clock" label="Hurry" %}',
        "{% blocktranslate %}One{% endblocktranslate %}Hurry{% blocktranslate %}Two{% endblocktranslate %}",
    ],
)
def test_unmarked_text_is_found_wherever_it_stands(template):
    assert unmarked_in(template) == ["Hurry"]


def test_no_refusal_or_form_error_is_a_bare_string():
    position_of_message = {"Refusal": 1, "ValidationError": 0}
    bare = [
        f"{path.relative_to(ROOT)}:{call.lineno}"
        for app in APPS
        for path in (ROOT / app).rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text()))
        if isinstance(call, ast.Call)
        and (position := position_of_message.get(ast.unparse(call.func).split(".")[-1])) is not None
        and any(isinstance(each, ast.Constant | ast.JoinedStr) for each in call.args[position : position + 1])
    ]
    assert bare == []


# These are the site's own words.
NO_PERSON = r"(?!(?:club|provider)\.)"
NAME_IN_A_SENTENCE = re.compile(rf"{{% blocktranslate [^%]*={NO_PERSON}[\w.]+\.(?:user)?name [^%]*%}}")


def test_no_template_puts_a_name_in_a_sentence_without_isolating_it():
    assert NAME_IN_A_SENTENCE.search("{% blocktranslate with name=room.host.name %}")
    templates = (ROOT / "templates").rglob("*.*")
    assert [tag for path in templates for tag in NAME_IN_A_SENTENCE.findall(path.read_text())] == []
