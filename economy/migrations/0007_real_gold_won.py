from collections import Counter

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

# Of the only tariff that there was.
ORDINARY_ENTRY = 18


def count_real_gold(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    standings = apps.get_model("economy", "Standing").objects.using(alias)
    counted = apps.get_model("economy", "Result").objects.using(alias).filter(rating__isnull=False)
    staked = counted.filter(pot__entry__gt=ORDINARY_ENTRY)
    for user_id in list(staked.values_list("wallet", flat=True).distinct()):
        won = Counter[str]()
        rows = counted.filter(wallet=user_id).values_list("day", "seat", "bonus", "pot__entry", "pot__scores")
        for day, seat, bonus, entry, scores in rows:
            year, week, _weekday = day.isocalendar()
            for period in ("all", f"{year}-W{week:02}", f"{day.year}-{day.month:02}"):
                won[period] += scores[seat] + bonus - entry
        for period, gold in won.items():
            standings.filter(user=user_id, period=period).update(gold=gold)


class Migration(migrations.Migration):
    """A match at a higher stake had been counted as if it were played for the ordinary entry."""

    dependencies = [("economy", "0006_placed_in_the_index")]

    operations = [migrations.RunPython(count_real_gold, migrations.RunPython.noop)]
