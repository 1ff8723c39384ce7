from itertools import groupby
from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

MONTH = r"^\d+-\d+$"
ROWS_AT_ONCE = 2000


def add_months(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    standing, alias = apps.get_model("economy", "Standing"), schema_editor.connection.alias
    standings, results = (
        standing.objects.using(alias),
        apps.get_model("economy", "Result").objects.using(alias),
    )
    careers = standings.filter(period="all").values_list("user", "mu", "sigma")
    skills = {user_id: {"mu": mu, "sigma": sigma} for user_id, mu, sigma in careers}
    counted = results.filter(rating__isnull=False, wallet__closed=False).order_by("wallet", "day", "id")
    rows = counted.values_list(
        "wallet", "day", "seat", "rating", "bonus", "pot__entry", "pot__ranks", "pot__scores"
    )
    unsaved: list[Any] = []
    for user_id, own in groupby(rows.iterator(), key=lambda row: row[0]):
        months = {}
        for number, (_user_id, day, seat, rating, bonus, entry, ranks, scores) in enumerate(own, start=1):
            period = f"{day.year}-{day.month:02}"
            if period not in months:
                # Only a career's mu and sigma are ever read.
                months[period] = standing(user_id=user_id, period=period, **skills[user_id])
            month = months[period]
            month.matches += 1
            month.wins += ranks[seat] == 1 < max(ranks)
            month.gold += scores[seat] + bonus - entry
            month.rating, month.rated_matches = rating, number
        unsaved += months.values()
        if len(unsaved) >= ROWS_AT_ONCE:
            standings.bulk_create(unsaved)
            unsaved = []
    standings.bulk_create(unsaved)


def remove_months(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    standings = apps.get_model("economy", "Standing").objects.using(schema_editor.connection.alias)
    standings.filter(period__regex=MONTH).delete()


class Migration(migrations.Migration):
    """Gives each past month its standings, and so its badges."""

    dependencies = [("economy", "0003_missions_and_shop")]

    operations = [migrations.RunPython(add_months, remove_months)]
