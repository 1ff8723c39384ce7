"""What this process holds between one request and the next. A restart loses it, and so must lose nothing."""

from typing import Generic, Protocol, TypeVar


class Clearable(Protocol):
    def clear(self) -> None: ...


Container = TypeVar("Container", bound=Clearable)
Value = TypeVar("Value")

_held: list[Clearable] = []


def hold(container: Container) -> Container:
    """For a module's own state: `_open: set[int] = memory.hold(set())`."""
    _held.append(container)
    return container


def clear() -> None:
    """As a restart would."""
    for container in _held:
        container.clear()


class Slot(Generic[Value]):
    """Holds one value, which is replaced whole."""

    def __init__(self) -> None:
        self.value: Value | None = None
        hold(self)

    def clear(self) -> None:
        self.value = None
