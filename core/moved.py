"""Keeps old Python names importing: those that a release's docs gave, and those in its migrations.

Each package in the table installs this as it is imported.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType

# Modules that are gone, and where their contents went. With one heir, the old name is the very same module.
MODULES = {
    "accounts.attempts": ["accounts.limits"],
    "accounts.avatars": ["accounts.identity.avatars"],
    "accounts.blocks": ["accounts.social.blocks"],
    "accounts.bot_accounts": ["accounts.identity.bot_accounts"],
    "accounts.common": [],
    "accounts.common.bus": ["core.bus"],
    "accounts.common.clock": ["core.clock"],
    "accounts.common.limits": ["core.limits", "accounts.limits", "gameplay.limits", "rooms.limits"],
    "accounts.common.refusals": ["core.refusals"],
    "accounts.friends": ["accounts.social.friends"],
    "accounts.guests": ["accounts.identity.guests"],
    "accounts.names": ["accounts.identity.names"],
    "accounts.presence": ["accounts.social.presence"],
    "config.server.wire": ["config.compat.daphne"],
    "economy.stakes": ["economy.settlement.entries"],
    "rooms.changes": ["rooms.lobby.changes"],
}
# Single names, whether or not their module is still there.
NAMES = {
    "accounts.common.sockets.GuardedSocket": "accounts.identity.sockets.LoggedInSocket",
    "config.turnstile.Turnstile": "config.server.page_queue.PageQueue",
    "economy.settlement.Payout": "economy.settlement.settling.Payout",
    "economy.settlement.SeatOutcome": "economy.settlement.settling.SeatOutcome",
    "economy.settlement.settle": "economy.settlement.settling.settle",
    "economy.stakes.Entrant": "economy.settlement.entries.Payer",
    "rooms.chat.LINES_KEPT": "rooms.chat.talk.MESSAGES_KEPT",
    "rooms.models.Line": "rooms.models.ChatMessage",
}
_WITH_OLD_NAMES = {*MODULES, *(name.rpartition(".")[0] for name in NAMES)}


def install() -> None:
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, _target: object = None, /) -> ModuleSpec | None:
        if name not in _WITH_OLD_NAMES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
            return spec
        return ModuleSpec(name, _Loader(name, path=""), is_package=True)


class _Loader(SourceFileLoader):
    """Runs the module's file, if it still has one, and has it answer for the names that it has lost."""

    def exec_module(self, module: ModuleType) -> None:
        heirs = MODULES.get(self.name, [])
        if self.path:
            super().exec_module(module)
        elif len(heirs) == 1 and not any(name.startswith(f"{self.name}.") for name in NAMES):
            sys.modules[self.name] = import_module(heirs[0])
            return
        vars(module)["__getattr__"] = partial(_look_up, self.name)


def _look_up(module: str, name: str) -> object:
    if new_name := NAMES.get(f"{module}.{name}"):
        return resolve_name(new_name)
    if not name.startswith("_"):
        for heir in map(import_module, MODULES.get(module, [])):
            if hasattr(heir, name):
                return getattr(heir, name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")
