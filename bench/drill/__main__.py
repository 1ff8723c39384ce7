"""Injects faults into the real site, in both modes, while socket clients play. Exits 1 if a check fails."""

import json
import shutil
import signal
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from statistics import median

from bench.drill import crowds, faults, pause_checks, series_checks, tournament_checks, verdict
from bench.drill.broken import BREAKS
from bench.drill.evidence import Evidence
from bench.drill.plans import ROOMS, SHORT_ROOMS
from bench.drill.run import SETTINGS, drill
from bench.drill.steps import tells
from config.server import open_files
from core.arguments import whole_number
from deploy.stack import Embedded, Stack, StackError
from deploy.stack.sites import MANAGE, ROOT

SHORT_MATCHES = 4
SHOWN_FINDINGS = 5
CROWDS = "crowds"
MODES = {
    "scaled": (Stack, faults.SCALED, faults.SHORT_SCALED),
    "embedded": (Embedded, faults.EMBEDDED, faults.SHORT_EMBEDDED),
}


def main(options: Namespace) -> int:
    folder, started = Path(tempfile.mkdtemp(prefix="uno-drill-")), time.monotonic()
    print(f"Seed {options.seed}. Logs: {folder}", flush=True)
    broken = (sys.executable, "-m", "bench.drill.broken", ",".join(options.breaks))
    env = SETTINGS | {"PYTHONPATH": str(ROOT)}
    shares = {"scaled": options.faults - options.faults // 5, "embedded": options.faults // 5}
    passed = True
    if options.mode:
        shares = {mode: options.faults for mode in MODES if mode == options.mode}
    for mode, count in shares.items():
        kind, deck, short = MODES[mode]
        print(f"\n{mode.capitalize()} mode", flush=True)
        evidence = drill(
            kind(folder / mode, env=env, command=broken if options.breaks else MANAGE),
            short if options.short else faults.dealt(deck, max(count, 1), Random(options.seed)),
            matches=SHORT_MATCHES if options.short else options.matches,
            seed=options.seed,
            rooms=SHORT_ROOMS if options.short else ROOMS,
        )
        (folder / mode / "matches.json").write_text(json.dumps(evidence.matches))
        _print_figures(evidence)
        passed &= _print_verdict(verdict.findings(evidence))
    if options.mode in (None, CROWDS):
        print("\nCrowds\n", flush=True)
        passed &= _print_verdict(crowds.findings(folder, *(crowds.SHORT if options.short else crowds.FULL)))
    print(f"\nThe drill {'passed' if passed else 'FAILED'} in {time.monotonic() - started:.0f} s.")
    if passed:
        shutil.rmtree(folder)
    return 0 if passed else 1


def _print_figures(evidence: Evidence) -> None:
    by_kind = defaultdict(list)
    for fault, seconds in evidence.resumed_after:
        by_kind[str(fault)].append(seconds)
    print(f"\n  {'Fault':<22}{'times':>6}{'median s':>10}{'worst s':>9}")
    for name, times in sorted(by_kind.items()):
        print(f"  {name:<22}{len(times):>6}{median(times):>10.1f}{max(times):>9.1f}")
    seen = sum(len(table.versions) for table in evidence.witness.tables.values())
    time_outs = sum(len(verdict.time_outs(match)) for match in evidence.matches.values())
    print(
        f"\n  {len(evidence.matches)} matches, at least {min(evidence.live_at_faults)} live at each fault; "
        f"{seen} versions seen; {len(evidence.outages)} outages; {time_outs} time-outs."
    )
    again = sum(len(phone.shown) > 1 for phone in evidence.phones)
    print(f"  {len(evidence.phones)} notifications, {again} of them sent again under the same id.")
    decks = Counter(match["deck"] for match in evidence.matches.values())
    print(
        f"  By deck: {', '.join(f'{count} {deck}' for deck, count in decks.most_common())}; "
        f"{sum(match['play_on'] for match in evidence.matches.values())} played on for places."
    )
    ends = [shown[-1] for room in evidence.witness.rooms for shown in room.series]
    won = sum(max(end["totals"].values()) >= series_checks.TARGET for end in ends)
    jump_ins = sum(tells(step, "jumped") for match in evidence.matches.values() for step in match["steps"])
    pauses = pause_checks.pauses(evidence)
    print(
        f"  {len(ends)} series, {won} played to the target; {sum(end['hands'] for end in ends)} hands; "
        f"{jump_ins} jump-ins; {len(pauses)} pauses, {sum(not each.first.match for each in pauses)} "
        f"between hands, {sum(each.faults_met > 0 for each in pauses)} through a fault."
    )
    awaiting = len({fault for room in evidence.witness.rooms for fault in room.faults_before_deals})
    played = tournament_checks.played(evidence)
    tables = [hands for each in played for dealt in each.rounds.values() for hands in dealt]
    print(
        f"  {len(played)} tournaments, {sum(each.is_decided for each in played)} played to the end; "
        f"{sum(len(each.rounds) for each in played)} rounds; {len(tables)} tables, "
        f"{sum(len(hands) > 1 for hands in tables)} played again; "
        f"{awaiting} faults while a deal was awaited.\n"
    )


def _print_verdict(findings: dict[str, list[str]]) -> bool:
    for check, found in findings.items():
        print(f"  FAILED {check} ({len(found)})" if found else f"  ok     {check}", flush=True)
        for finding in found[:SHOWN_FINDINGS]:
            print(f"           {finding}")
    return not any(findings.values())


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="scripts/drill", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="fixes the faults and their order (1)")
    parser.add_argument(
        "--faults", type=whole_number(1, 1000), default=200, help="a fifth go to embedded mode (200)"
    )
    parser.add_argument(
        "--matches", type=whole_number(1, 1000), default=50, help="the fewest live at any fault (50)"
    )
    parser.add_argument("--mode", choices=[*MODES, CROWDS], help="only this part")
    parser.add_argument("--short", action="store_true", help="a few matches and a fixed few faults")
    parser.add_argument(
        "--break",
        dest="breaks",
        nargs="+",
        choices=BREAKS,
        default=[],
        help="break the site on purpose, to see the drill fail",
    )
    return parser


if __name__ == "__main__":
    open_files.allow_many()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(main(_parser().parse_args()))
    except* (StackError, KeyboardInterrupt) as stopped:
        sys.exit(str(stopped.exceptions[0]) or "Stopped.")
