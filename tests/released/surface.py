"""What the checked-out code offers to programs. Each kind is a set of lines, so a loss is a missing line."""

import re
import subprocess
import sys

from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

from bench.harness.random_matches import random_match, seen
from config import environment
from config.routing import socket_urlpatterns
from deploy.stack.sites import ROOT
from gameplay.engine import Rules
from gameplay.matches.table_view import as_json
from gameplay.table.emotes import EMOTES
from gameplay.table.refusals import MESSAGES
from tests.guards.routes import ROUTES

PROGRAMS = ["deploy.stack", "deploy.stack start", "deploy.stack stop"]
# Which of these a match shows is a matter of chance, so `table_words` takes them from seeded matches.
LEFT_TO_CHANCE = {"events", "moves", "command"}
KEYED_BY_NAME = {"member_ids", "totals"}


def routes():
    found = set(_patterns(get_resolver().url_patterns, "/"))
    found |= {f"socket /{each.pattern}" for each in socket_urlpatterns}
    for name, route in ROUTES.items():
        found |= {f"{name} answers {method}" for method in ("get", "post") if getattr(route, method)}
        found |= {f"{name} takes {field}" for field in route.fields.split()}
    return found


def commands():
    found = {f"scripts/{path.name}" for path in (ROOT / "scripts").iterdir()}
    for name, app in get_commands().items():
        if (ROOT / app).is_dir():
            for action in load_command_class(app, name).create_parser("together-uno", name)._actions:
                for flag in action.option_strings or [action.dest]:
                    found |= {f"{name} {flag}", *(f"{name} {flag} {each}" for each in action.choices or ())}
    for program in PROGRAMS:
        usage = subprocess.check_output(
            [sys.executable, "-m", *program.split(), "--help"], cwd=ROOT, text=True
        )
        found |= {f"{program} {flag}" for flag in re.findall(r"--[a-z-]+", usage.partition("\n\n")[0])}
    return found


def variables():
    return set(environment.known)


def table_words():
    found = {f"refusal {reason}" for reason in MESSAGES} | {f"emote {emote}" for emote in EMOTES}
    house = Rules(stacking=True, seven_zero=True, forced_play=True)
    for seed in range(40):
        for snapshot in random_match(seed, 10 if seed % 3 else 2, house if seed % 2 else Rules()):
            state = as_json(seen(snapshot, snapshot.game.turn))
            found.update(*(_fields(f"event {each['kind']}", each) for each in state["events"]))
            found.update(*(_fields(f"move {each['do']}", each) for each in state["moves"]))
    return found


KINDS = (routes, commands, variables, table_words)


def json_fields(heard):
    """Of the answers and messages in a Story."""
    return {
        line
        for source, messages in heard.items()
        for message in messages
        for line in _fields(f"{source} {message.get('type', '')}".strip(), message)
    }


def _patterns(patterns, prefix):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _patterns(each.url_patterns, f"{prefix}{each.pattern}")
        elif each.name:
            yield f"{each.name} at {prefix}{each.pattern}"


def _fields(path, value):
    if isinstance(value, dict):
        for name in value:
            if name in LEFT_TO_CHANCE:
                yield f"{path}.{name}"
            elif name in KEYED_BY_NAME:
                yield from _fields(f"{path}.{name}", list(value[name].values()))
            else:
                yield from _fields(f"{path}.{name}", value[name])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _fields(f"{path}[]", item)
    elif value is not None:
        yield f"{path}: {type(value).__name__}"
