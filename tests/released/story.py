"""A short life of a site, lived through its routes and sockets alone."""

import json
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from bench.harness.visitor import PASSWORD, Visitor
from tests.processes.people import hear, play_together, queue_up
from tests.released.game_night import PARTIES

SETTINGS = {"UNO_BOT_FILL_SECONDS": "0", "UNO_BOT_DELAY_SECONDS": "0", "UNO_SECRET_KEY": "released " * 8}


class Story:
    """`heard` has every kind of JSON that a program was given, and `records` the finished matches."""

    def __init__(self, site):
        self.heard, self.records = defaultdict(list), {}
        members = {name: Visitor(site.url).sign_up(name) for name in ("mina", "준", "小伟", "ana")}
        self.people = members | {"Sam": Visitor(site.url)}
        mina, joon, wei, ana, sam = self.people.values()
        self._make_friends(mina, joon, ana)
        mina.post("/gold/gift/")
        mina.post("/play/", mode="classic", boost="on")
        self._finish("classic", mina)
        self._play_in_a_room_for_gold(mina, joon)
        self._meanwhile(site)
        self._leave_practice(sam)
        self._leave_a_room_playing(wei, sam)
        self._leave_a_duel_live(mina)
        ana.post("/play/", mode="duel")
        self._finish("duel", ana)

    def _meanwhile(self, site):
        """For what takes long. Later, it would let the matches that are left live run out."""

    def _make_friends(self, mina, joon, ana):
        with joon.socket("/ws/site/?format=json") as link:
            link.send('{"do": "ping"}')
            self._hear("site", link, "pong")
            mina.post("/friends/2/", do="request")
            self._hear("site", link, "event")
        joon.post("/friends/1/", do="accept")
        ana.post("/friends/3/", do="block")

    def _play_in_a_room_for_gold(self, host, friend):
        room = self._open_room(host, "stacking", "forced_play", "for_gold")
        friend.post(f"{room}join/")
        friend.post(f"{room}say/", text="한 판 더?")
        self._start(room, host, friend, terms=4)
        self._finish("room", host, friend)

    def _leave_practice(self, guest):
        guest.post("/play/", mode="practice")
        with guest.match_socket(match_id := guest.wait_for_match()) as link:
            link.send('{"do": "leave"}')
            self._hear("match", link, '"over":true')
        self._download("practice", guest, match_id)

    def _leave_a_room_playing(self, host, guest):
        room = self._open_room(host, "seven_zero", "teams")
        guest.post(f"{room}join/", name="Sam")
        for level in ("easy", "hard"):
            host.post(f"{room}bots/", level=level)
        self._start(room, host, guest, terms=3)
        self.heard["room"].append(json.loads(host.get(f"/api{room}").text))
        self.heard["refusal"].append(json.loads(host.get("/api/rooms/00000000/").text))

    def _leave_a_duel_live(self, person):
        with person.match_socket(queue_up(person)) as link:
            self._hear("match", link, "state")
            for command, answer in (("ping", "pong"), ("emote", "emote"), ("fly", "refused")):
                link.send(json.dumps({"do": command, "emote": "hello"}))
                self._hear("match", link, answer)
        self.heard["me"].append(person.me())

    def _open_room(self, host, *switches):
        room = host.post("/rooms/new/").url.removeprefix(host.url)
        for setting in switches:
            host.post(f"{room}settings/", setting=setting, value="on")
        return room

    def _start(self, room, host, other, *, terms):
        other.post(f"{room}ready/", terms=terms)
        host.post(f"{room}start/", terms=terms)

    def _finish(self, name, *people):
        match_id = people[0].wait_for_match()
        self.heard["match"] += play_together(match_id, *people)
        self._download(name, people[0], match_id)

    def _download(self, name, person, match_id):
        self.records[name] = person.get(f"/matches/{match_id}/record.json").text
        self.heard["record"].append(json.loads(self.records[name]))

    def _hear(self, source, link, wanted):
        self.heard[source].append(json.loads(hear(link, wanted)))


class LongStory(Story):
    """With what 1.1 added. `rooms` has what each party's host was last told of their room."""

    def _meanwhile(self, site):
        with ThreadPoolExecutor(len(PARTIES)) as pool:
            parties = pool.map(lambda party: party(site), PARTIES)
            self._play_for_a_stake_and_shop(site)
            self.rooms = {}
            for party in parties:
                self.people[name := party.host.me()["username"]] = party.host
                self.rooms[name] = party.room()
        self.heard["room"] += self.rooms.values()

    def _play_for_a_stake_and_shop(self, site):
        self.people["rich"] = rich = Visitor(site.url)
        fields = {"password1": PASSWORD, "password2": PASSWORD, "email": "rich@example.org"}
        rich.post("/accounts/signup/", username="rich", **fields)
        rich.post("/play/", mode="duel", stake=90)
        self._finish("stake", rich)
        rich.post("/shop/buy/", item="avatar-otter")
        rich.post("/report/1/", kind="name", note="A note")
        for source in ("missions", "shop"):
            self.heard[source].append(json.loads(rich.get(f"/api/{source}/").text))
