from typing import cast

from accounts.models import User
from accounts.moderation import silence
from accounts.social import blocks
from gameplay import signals
from gameplay.models import Match


def deaf_to(user: User, *, match_id: int) -> list[int]:
    """The users who have blocked or muted this one. Raises Refusal if a moderator has."""
    silence.require_voice(user)
    answers = signals.emoting.send(Match, match_id=match_id, user=user)
    return [*blocks.blocker_ids(user), *(pk for _receiver, ids in answers for pk in cast("list[int]", ids))]
