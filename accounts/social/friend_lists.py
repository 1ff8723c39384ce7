"""Friends, requests and blocks, as the friends pages list them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from accounts.identity import names
from accounts.models import Relationship, User
from accounts.social import friends, presence

SEARCH_RESULTS = 10
SHOWN_AT_HOME = 8
OFFERED_AT_ONCE = 10
IS_HERE = Q(is_online=True) | Q(activity__playing=True)


class FriendshipState(StrEnum):
    STRANGER = "stranger"
    FRIEND = "friend"
    ASKED = "asked"
    ASKING = "asking"
    BLOCKED = "blocked"


_BY_OWN_KIND = {
    "friend": FriendshipState.FRIEND,
    "request": FriendshipState.ASKED,
    "block": FriendshipState.BLOCKED,
}


@dataclass(frozen=True)
class Friend:
    user: User
    status: str
    watch_url: str = ""


def friendship_states(user: User, others: list[User]) -> list[tuple[User, FriendshipState]]:
    """Someone who has blocked `user` looks like any stranger."""
    relationships = Relationship.objects.filter(
        Q(user=user, other__in=others) | Q(user__in=others, other=user)
    )
    found = dict(filter(None, (_state(user, relationship) for relationship in relationships)))
    return [(other, found.get(other.pk, FriendshipState.STRANGER)) for other in others]


def unsettled(user: User) -> dict[str, QuerySet[User]]:
    """Those who are asking `user`, have been asked, or are blocked; the newest first."""
    active = User.objects.filter(is_active=True)
    asking = active.filter(relationships__other=user, relationships__kind=Relationship.Kind.REQUEST)

    def marked(people: QuerySet[User], kind: str) -> QuerySet[User]:
        found = people.filter(incoming_relationships__user=user, incoming_relationships__kind=kind)
        return found.order_by("-incoming_relationships__pk")

    return {
        FriendshipState.ASKING: asking.order_by("-relationships__pk"),
        FriendshipState.ASKED: marked(active, Relationship.Kind.REQUEST),
        FriendshipState.BLOCKED: marked(User.objects.all(), Relationship.Kind.BLOCK),
    }


def here_first(user: User) -> QuerySet[Any]:
    """Their friends, for `with_status`."""
    return _marked_friends(user).order_by(Case(When(IS_HERE, then=0), default=1), "folded_name")


def to_invite(user: User, text: str, *, but: Collection[int]) -> tuple[list[Friend], bool]:
    """The first of those whose names start with `text`, and whether there are more."""
    people = here_first(user).exclude(pk__in=but)
    if start := names.fold(text):
        people = people.filter(folded_name__startswith=start) if names.could_be_one(start) else people.none()
    found = list(people[: OFFERED_AT_ONCE + 1])
    return with_status(found[:OFFERED_AT_ONCE]), len(found) > OFFERED_AT_ONCE


def with_status(people: Iterable[Any]) -> list[Friend]:
    return [_with_status(person, person.is_online) for person in people]


def summary(user: User) -> dict[str, object]:
    """For the home page."""
    return {
        "has_friends": user.has_friends,
        "here": _some_who_are_here(user) if user.has_friends else [],
        "requests": user.incoming_relationships.filter(
            kind=Relationship.Kind.REQUEST, user__is_active=True
        ).count(),
    }


def _some_who_are_here(user: User) -> list[Friend]:
    people = _marked_friends(user)
    # With a LIMIT, PostgreSQL would walk every user in the order of their names.
    first = list(people.filter(IS_HERE).values_list("pk", flat=True))[:SHOWN_AT_HOME]
    return with_status(people.filter(pk__in=first))


def _marked_friends(user: User) -> QuerySet[Any]:
    people = friends.friends_of(user).select_related("activity")
    return people.annotate(is_online=Exists(presence.fresh().filter(user=OuterRef("pk"))))


def search(user: User, text: str) -> list[tuple[User, FriendshipState]]:
    start = names.fold(text)
    if not names.could_be_one(start):
        return []
    found = User.objects.members().filter(folded_name__startswith=start).exclude(pk=user.pk)
    return friendship_states(user, list(found.order_by("folded_name")[:SEARCH_RESULTS]))


def _state(user: User, relationship: Relationship) -> tuple[int, FriendshipState] | None:
    if relationship.user_id == user.pk:
        return relationship.other_id, _BY_OWN_KIND[relationship.kind]
    return (
        (relationship.user_id, FriendshipState.ASKING)
        if relationship.kind == Relationship.Kind.REQUEST
        else None
    )


def _with_status(person: User, is_online: bool) -> Friend:
    activity = getattr(person, "activity", None)
    if activity and activity.playing:
        return Friend(person, "playing", activity.watch_url)
    if not is_online:
        return Friend(person, "offline")
    return Friend(person, "room" if activity and activity.in_room else "online")
