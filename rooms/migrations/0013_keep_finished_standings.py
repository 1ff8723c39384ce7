"""Tournaments that 1.1 finished keep the standings that it showed. Its arithmetic is frozen here."""

from collections import Counter
from math import ceil
from typing import Any

from django.db import migrations


def knocked_out(table: Any, dropped: set[int]) -> set[int]:
    seats = list(zip(table.entrants, table.ranks, strict=True))
    if table.is_final:
        last = min((rank for entrant, rank in seats if entrant not in dropped), default=1)
    else:
        last = sorted(table.ranks)[ceil(len(seats) / 2) - 1]
    return {entrant for entrant, rank in seats if rank > last}


def standings_of_1_1(format: str, entrants: list[int], tables: Any, dropped: set[int]) -> list[Any]:
    gained: Counter[int] = Counter()
    earned: Counter[int] = Counter()
    reached: dict[int, int] = {}
    out = set(dropped)
    for table in tables:
        reached |= dict.fromkeys(table.entrants, table.round)
        if not table.ranks:
            continue
        below = sum(held for rank, held in zip(table.ranks, table.points, strict=True) if rank > 1)
        for entrant, rank in zip(table.entrants, table.ranks, strict=True):
            gained[entrant] += 12 * sum(other > rank for other in table.ranks) // (len(table.ranks) - 1)
            earned[entrant] += below if rank == 1 else 0
        if format == "knockout":
            out |= knocked_out(table, dropped)

    def merit(entrant: int) -> tuple[int, int]:
        if format == "rounds":
            return gained[entrant], earned[entrant]
        return (0, reached.get(entrant, 0)) if entrant in out else (1, 0)

    return [
        {
            "entrant": each,
            "place": 1 + sum(merit(other) > merit(each) for other in entrants),
            "gained": gained[each],
            "earned": earned[each],
            "reached": reached.get(each, 0),
            "still_in": each not in out,
        }
        for each in sorted(entrants, key=merit, reverse=True)
    ]


def store_standings(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("rooms", "Tournament").objects.using(schema_editor.connection.alias)
    for tournament in list(tournaments.exclude(ended_at=None)):
        entrants = dict(tournament.entrants.order_by("pk").values_list("pk", "dropped"))
        tables = tournament.tables.order_by("round", "number", "match_id")
        dropped = {pk for pk, is_dropped in entrants.items() if is_dropped}
        standings = standings_of_1_1(tournament.format, list(entrants), tables, dropped)
        tournaments.filter(pk=tournament.pk).update(final_standings=standings)


def note_who_is_out(apps: Any, schema_editor: Any) -> None:
    """For the series and tournaments that are running."""
    alias = schema_editor.connection.alias
    members = apps.get_model("rooms", "Member").objects.using(alias)
    members.filter(state="left", user__is_active=False).update(state="put_out")
    entrants = apps.get_model("rooms", "Contestant").objects.using(alias)
    dropped = entrants.filter(dropped=True, tournament__ended_at=None)
    dropped.filter(user__is_active=False).update(why_dropped="suspended")
    dropped.filter(member__state="removed").update(why_dropped="removed")


class Migration(migrations.Migration):
    dependencies = [("rooms", "0012_drops_and_final_standings")]

    operations = [
        migrations.RunPython(store_standings, migrations.RunPython.noop),
        migrations.RunPython(note_who_is_out, migrations.RunPython.noop),
    ]
