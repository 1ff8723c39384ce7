from collections import Counter
from typing import Any

from django.db import migrations
from django.db.models import Count, Exists, F, OuterRef, Q


def add_up(apps: Any, schema_editor: Any) -> None:
    """A match that has yet to be wrapped up is added then."""
    alias, BotRecord = schema_editor.connection.alias, apps.get_model("gameplay", "BotRecord")
    seats = apps.get_model("gameplay", "Seat").objects.using(alias)
    totals = (
        seats.filter(
            Exists(seats.filter(match=OuterRef("match"), won=True)), user=None, match__wrap_up_at=None
        )
        .exclude(match__mode__in=["lesson", "retry"])
        .filter(match__seats__user__kind__in=["member", "guest"])
        .values_list("match__seats__user", "bot_name")
        .annotate(
            ahead=Count("pk", filter=Q(rank__gt=F("match__seats__rank"))),
            behind=Count("pk", filter=Q(rank__lt=F("match__seats__rank"))),
        )
        .order_by()
    )
    ahead: Counter[tuple[int, str]] = Counter()
    behind: Counter[tuple[int, str]] = Counter()
    for user_id, bot_name, times_ahead, times_behind in totals:
        # "Bot Pixel", or "Bot Pixel 2".
        for character in bot_name.split()[1:2]:
            ahead[user_id, character] += times_ahead
            behind[user_id, character] += times_behind
    records = [
        BotRecord(user_id=key[0], character=key[1], ahead=ahead[key], behind=behind[key])
        for key in ahead + behind
    ]
    BotRecord.objects.using(alias).bulk_create(records, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("gameplay", "0014_bot_records_and_ladder")]

    operations = [migrations.RunPython(add_up, migrations.RunPython.noop)]
