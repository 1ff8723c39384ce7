"""A room that plays for gold says who cannot pay, and so follows their wallets."""

from rooms.lobby import changes
from rooms.models import Member


def show_means(*, user_id: int) -> None:
    playing_for_gold = Member.objects.filter(user=user_id, state=Member.State.IN, room__for_gold=True)
    if room_id := playing_for_gold.values_list("room", flat=True).first():
        with changes.changing(room_id):
            pass
