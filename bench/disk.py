"""What one finished four-seat paid match adds to the database, and what `prune_matches` leaves of it."""

import argparse
import json
import sys
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import connection

from bench.harness import scratch_database

# Few enough that nobody runs out of gold.
MATCHES_A_GROUP = 20


def size() -> int:
    """In bytes, with indexes and unused space, and without the write-ahead log."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        else:
            # As autovacuum would have by now.
            cursor.execute("VACUUM")
            cursor.execute("SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables")
        return int(cursor.fetchone()[0])


def compacted_size() -> int:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM" if connection.vendor == "sqlite" else "VACUUM FULL")
    return size()


def measure(count: int) -> dict[str, float]:
    from bench.traffic import seed
    from core import clock
    from gameplay import pruning
    from gameplay.matches import wrap_up

    groups = [[seed.person() for _ in range(4)] for _ in range(0, count, MATCHES_A_GROUP)]
    empty = compacted_size()
    for number in range(count):
        seed.table(groups[number % len(groups)], clocks=seed.PATIENT_CLOCKS, moves_left=0)
        wrap_up.sweep()
    sizes = {"as_played": size(), "compacted": compacted_size()}
    batches = list(pruning.prune(ended_before=clock.now() + timedelta(days=1), dry_run=False))
    if sum(batch.matches for batch in batches) != count:
        sys.exit("Not every match was played to its end.")
    sizes["pruned_and_compacted"] = compacted_size()
    return {
        "steps": round(sum(batch.steps for batch in batches) / count, 1),
        **{f"kb_{name}": round((total - empty) / count / 1024, 1) for name, total in sizes.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run disk", description=__doc__)
    scratch_database.add_option(parser)
    parser.add_argument("--matches", type=int, default=1000, help="the figures are means over these")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.matches < 1:
        parser.error("it takes at least one match")
    with TemporaryDirectory(prefix="uno-bench-") as folder:
        scratch_database.set_up_django(options.database_url, Path(folder))
        print(f"Playing {options.matches:,} matches…", file=sys.stderr)
        with scratch_database.migrated():
            figures = measure(options.matches)
    if options.json:
        print(json.dumps({"database": connection.vendor, **figures}))
        return
    print(f"{connection.vendor}, for one match")
    for name, figure in figures.items():
        print(f"{name:24}{figure:8.1f}")


if __name__ == "__main__":
    main()
