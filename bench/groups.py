"""The CPU for each way into a group that has played one match, and into one that is large and old."""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from bench.harness import scratch_database
from core.arguments import whole_number

REPEATS = 25


def ways_into(*, people: int, matches: int) -> dict[str, Callable[[], object]]:
    from django.test import Client

    from accounts.models import User
    from bench.harness import old_groups
    from bench.harness.people import client_of, guest
    from gameplay.models import Match
    from rooms.league import counting
    from rooms.models.groups import RoomResult

    owner = User.objects.create_user(f"owner{people}")
    everyone = [owner, *(guest(f"Guest {number}") for number in range(1, people))]
    room = old_groups.make(everyone, matches=matches)
    group, url = room.group, room.get_absolute_url()
    assert group and group.last_played_at

    def get(user: User | None, path: str) -> Callable[[], object]:
        ask = partial((client_of(user) if user else Client()).get, path, SERVER_NAME="localhost")
        if (status := ask().status_code) != 200:
            sys.exit(f"{path} answered {status}")
        return ask

    match = Match(dealt_at=group.last_played_at, ended_at=group.last_played_at)
    finishes = [[each.pk, rank, False] for rank, each in enumerate(everyone[:4], 1)]
    return {
        "home": get(everyone[1], "/"),
        "the door, for one who belongs": get(everyone[1], url),
        "the door, for a visitor": get(None, url),
        "the room": get(owner, url),
        "the TV": get(None, f"{url}tv/"),
        "the table, tonight": get(owner, f"{url}group/"),
        "the table, all time": get(owner, f"{url}group/?period=all"),
        "the table, with everyone": get(owner, f"{url}group/?period=all&whole=on"),
        "the people": get(owner, f"{url}group/people/"),
        "the API's table": get(owner, f"/api{url}table/"),
        "the CSV": get(owner, f"{url}group/table.csv"),
        "adding a match of four": partial(counting.add, group, RoomResult(match=match, people=finishes)),
    }


def cpu_ms(way: Callable[[], object]) -> float:
    began = time.process_time()
    way()
    return 1000 * (time.process_time() - began)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run groups", description=__doc__)
    scratch_database.add_option(parser)
    parser.add_argument("--people", type=whole_number(5, 200), default=200, help="in the large one (200)")
    parser.add_argument("--matches", type=whole_number(1, 200_000), default=20_000, help="(20,000)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="uno-bench-") as folder:
        scratch_database.set_up_django(options.database_url, Path(folder))
        with scratch_database.migrated():
            new = ways_into(people=4, matches=1)
            old = ways_into(people=options.people, matches=options.matches)
            print(f"{'median ms':32}{'new':>8}{'old':>8}")
            for name in new:
                # In turns, since the machine's own speed drifts.
                pairs = [(cpu_ms(new[name]), cpu_ms(old[name])) for _repeat in range(REPEATS)]
                print(f"{name:32}" + "".join(f"{median(each):8.1f}" for each in zip(*pairs, strict=True)))


if __name__ == "__main__":
    main()
