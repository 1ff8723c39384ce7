"""Who may see a tournament. Its live tables are for its room; the rest also for all who took part.

That ends for someone who is removed from the room while it runs.
"""

from django.db.models import Q, QuerySet

from accounts.models import User
from gameplay.models import Match
from rooms.models import Member
from rooms.models.programmes import Contestant, Tournament


def may_see_standings(tournament: Tournament, user: User) -> bool:
    return _is_in_its_room(tournament, user) or _open_to(user).filter(pk=tournament.pk).exists()


def may_see_match(match: Match, user: User) -> bool:
    tournament = Tournament.objects.filter(tables=match.pk).first()
    return bool(tournament and (_is_in_its_room if match.is_live else may_see_standings)(tournament, user))


def taken_part_in(user: User) -> QuerySet[Tournament]:
    entered = Contestant.objects.filter(user=user).values("tournament")
    return Tournament.objects.filter(Q(pk__in=entered) | Q(started_by=user)).order_by("-pk")


def latest_of(user: User) -> list[Tournament]:
    return list(_open_to(user)[:3])


def _open_to(user: User) -> QuerySet[Tournament]:
    removed = Contestant.objects.filter(user=user, why_dropped=Contestant.Why.REMOVED)
    return taken_part_in(user).exclude(pk__in=removed.values("tournament"))


def _is_in_its_room(tournament: Tournament, user: User) -> bool:
    return Member.objects.filter(user=user, room=tournament.room_id, state=Member.State.IN).exists()
