from datetime import timedelta
from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from core import clock
from core.refusals import Refusal
from gameplay.models import Match, Seat
from gameplay.table.board import Board
from gameplay.table.refusals import refusal
from rooms.models import FEWEST_ENTRANTS, FEWEST_SEATS, Member
from rooms.models.programmes import Contestant, Table, Tournament
from rooms.programmes.base import NextStep, Programme
from rooms.programmes.tournaments import display, exports, rounds, words
from rooms.programmes.tournaments.standings import Standings
from rooms.seating import line, table


class TournamentProgramme(Programme):
    BETWEEN_DEALS, RETRY_AFTER = timedelta(seconds=15), timedelta(seconds=3)
    UNDER_WAY = "tournament_under_way", gettext_lazy("A tournament is under way. Wait until it ends.")
    TEMPLATES = {
        "next": "rooms/tournaments/next.html",
        "controls": "rooms/tournaments/table_controls.html",
        "door": "rooms/tournaments/door.html",
    }

    @property
    def tournament(self) -> Tournament:
        assert self.room.tournament
        return self.room.tournament

    @cached_property
    def shown(self) -> Standings:
        """Read once for all the room's pages. Whatever writes reads the standings afresh."""
        return Standings(self.tournament)

    def obstacle(self, players: list[Member]) -> Refusal | None:
        if len(players) >= FEWEST_ENTRANTS:
            return None
        message = _("A tournament needs three players. Invite someone, or add a bot.")
        return Refusal("too_few", message, status=409)

    @transaction.atomic
    def deal(self, players: list[Member]) -> None:
        room = self.room
        if room.running:
            self._deal_again(players)
            return
        tournament = room.tournaments.create(
            started_by=room.host,
            format=room.format,
            rounds=room.rounds,
            table_size=room.table_size,
            started_at=clock.now(),
        )
        rounds.enter(tournament, players)
        rounds.deal_round(room, Standings(tournament))
        room.members.update(ready=False)
        room.match = None
        self._begin(tournament=tournament)

    def live_match_ids(self) -> list[int]:
        live = Table.objects.filter(tournament=self.room.tournament_id, state=Table.State.LIVE)
        return list(live.values_list("pk", flat=True)) if self.room.running else []

    def board(self) -> Board:
        return display.board_of(self.shown)

    def shown_match_ids(self) -> list[int]:
        """A round's tables stay until its last has ended."""
        return [each.pk for each in self.shown.current] if self.room.running and self.shown.live else []

    def context(self) -> dict[str, Any]:
        standings = self.shown
        return display.context(standings) | {
            "this_round": self.room.running and display.shown_round(standings, standings.current),
            "still_playing": standings.live and words.still_playing(standings),
            "again": standings.unsettled,
            "is_last_round": standings.is_last_round,
        }

    def context_of(self, member: Member) -> dict[str, Any]:
        if not self.room.running:
            return super().context_of(member)
        row = next((each for each in self.shown.rows.values() if each.entrant.member_id == member.pk), None)
        is_left_out = member.watching or (row.entrant.dropped if row else member.sits_out)
        return {
            "entrant": row and row.entrant,
            "own_state": words.own_state(self.shown, row, wants_to_play=member.wants_to_play),
            "may_ask_for_a_seat": member.watching and not self.tournament.is_knockout,
            "may_be_seated": is_left_out and self.tournament.takes_latecomers,
            "is_seated_by_rounds": True,
        }

    def as_json(self) -> dict[str, Any]:
        return {"tournament": exports.as_json(self.shown)}

    def require_may_hold(self, member: Member) -> None:
        if not member.is_host:
            raise Refusal("not_host", refusal("only_host_pauses").message, status=403)

    def end(self) -> None:
        if self.room.running:
            self.tournament.final_standings = [
                each._asdict() for each in Standings(self.tournament).positions
            ]
            super().end()
            table.end_sitting_out(self.room)
            line.move_up(self.room)

    def keeps_a_seat_for(self, user: User | None) -> bool:
        return bool(user and self._entrants().filter(user=user, dropped=False).exists())

    def bar_to_latecomers(self) -> Refusal | None:
        if not self.room.running or self.tournament.takes_latecomers:
            return None
        if self.tournament.is_knockout:
            return Refusal(
                "knockout_has_begun", _("Nobody can join a knockout once it has begun."), status=409
            )
        return Refusal("last_round", _("This is the last round, so nobody can join any more."), status=409)

    def let_in(self, member: Member) -> None:
        """They play from the next round on, with whatever they had gained."""
        if self.room.running:
            Member.objects.filter(pk=member.pk).update(sits_out=False)
            self._entrants().filter(member=member).update(dropped=False, why_dropped="")

    def drop(self, member: Member, why: Contestant.Why) -> None:
        for entrant in self._entrants().filter(member=member):
            self.drop_entrant(entrant, why)

    def drop_entrant(self, entrant: Contestant, why: Contestant.Why) -> None:
        # A removal closes the tournament's pages to them, which no later reason undoes.
        if entrant.why_dropped != Contestant.Why.REMOVED:
            entrant.dropped, entrant.why_dropped, entrant.dropped_in = True, why, self.tournament.round
            entrant.save()

    def _entrants(self) -> QuerySet[Contestant]:
        return self.tournament.entrants.all() if self.room.running else Contestant.objects.none()

    def _take_result(self, match: Match, seats: list[Seat]) -> NextStep:
        tournament = self.tournament
        if rounds.take_result(self.room, tournament, match, seats).state == Table.State.UNSETTLED:
            return "deal"
        standings = Standings(tournament)
        if standings.live or standings.unsettled:
            return "wait"
        if not standings.is_last_round:
            tournament.stopping |= not any(each.someone_acted for each in standings.rounds[tournament.round])
        return "end" if standings.is_decided else "deal"

    def _deal_on_time(self, players: list[Member]) -> None:
        room = self.room
        if not room.running and self.obstacle(players):
            room.starts_at, room.missed_start = None, room.starts_at
        else:
            self.deal(players)

    def _deal_again(self, players: list[Member]) -> None:
        if (standings := Standings(self.tournament)).unsettled:
            rounds.deal_unsettled(self.room, standings)
        elif not standings.live:
            if not self.tournament.is_knockout:
                rounds.enter(self.tournament, players)
            if len((standings := Standings(self.tournament)).still_in) < FEWEST_SEATS:
                self.stop()
                return
            rounds.deal_round(self.room, standings)
        self._schedule(None)

    def _owes_a_deal(self) -> bool:
        return bool(Standings(self.tournament).unsettled) or super()._owes_a_deal()
