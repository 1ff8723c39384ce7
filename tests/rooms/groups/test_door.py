"""Who comes into a group's room: its people at once, and newcomers once they are let in."""

import re

import pytest
from django.test import Client

from accounts.entrance import bot_accounts
from accounts.models import User
from accounts.social import blocks
from bench.harness.people import client_of, member
from core.documents import edition
from rooms import limits
from tests.rooms.groups.scenes import go_home, kept, let_in, people_of, table, visit
from tests.rooms.lobby.test_moving import claim, wait, who
from tests.rooms.scenes import befriend, membership_of, names_in, open_room, order, pass_time


def hear_answer(browser, room, query=""):
    return browser.post(f"/rooms/{room.code}/asking/{query}").get("HX-Redirect")


def test_a_newcomer_sees_nothing_inside_until_any_of_its_people_lets_them_in(room, people):
    browser, ada = visit(room, "Ada")
    assert "Waiting to be let in" in browser.get(room.get_absolute_url()).text
    assert hear_answer(browser, room) is None
    assert browser.get(f"/api/rooms/{room.code}/").status_code == 403
    assert browser.post(f"/api/rooms/{room.code}/join/").json()["reason"] == "not_let_in"
    assert let_in(room, ada, ada) == "not_in_group"
    assert "Ada asks to come in" in client_of(people[2]).get(room.get_absolute_url()).text

    assert let_in(room, people[2], ada) is None
    assert "Ada" not in people_of(room)
    assert hear_answer(browser, room) == room.get_absolute_url()
    assert "Ada" in names_in(room) and "Ada" in people_of(room)


def test_the_first_answer_stands(room, people):
    browser, ada = visit(room, "Ada")
    let_in(room, people[0], ada, allow=False)
    let_in(room, people[1], ada)
    hear_answer(browser, room)
    assert "You were not let in" in browser.get(room.get_absolute_url()).text
    assert "Ada" not in names_in(room)


def test_a_request_waits_for_days_and_is_answered_from_the_groups_page(room, people, clock):
    go_home(room, clock)
    _browser, ada = visit(room, "Ada")
    clock.advance(6 * 24 * 3600)
    assert "Ada asks to come in" in client_of(people[1]).get(f"/rooms/{room.code}/group/").text
    let_in(room, people[1], ada)
    assert order(ada, room, "join") is None and names_in(room) == ["Ada"]


def test_a_request_lapses_after_a_week(room, people, clock):
    _browser, ada = visit(room, "Ada")
    clock.advance(7 * 24 * 3600)
    let_in(room, people[1], ada)
    assert room.group.state_of(ada) == "asking"


def test_a_watchers_invitation_lets_nobody_in(room, people):
    watcher, friend = befriend(member("watcher"), member("friend"))
    order(watcher, room, "watch")
    let_in(room, people[0], watcher)
    order(watcher, room, "watch")
    assert order(watcher, room, "invite", friend=friend.pk) is None
    order(friend, room, "join")
    assert "friend" not in names_in(room)


def test_a_new_link_forgets_whoever_was_only_let_in(room, people):
    _browser, ada = visit(room, "Ada")
    let_in(room, people[0], ada)
    order(people[0], room, "group/link")
    order(ada, room, "join")
    assert "Ada" not in names_in(room)


def test_being_let_in_takes_nobody_out_of_another_room(room, people):
    elsewhere = open_room(ada := member("ada"))
    order(ada, room, "join")
    let_in(room, people[0], ada)
    hear_answer(client_of(ada), room)
    assert names_in(elsewhere) == ["ada"]


def test_a_watcher_is_let_in_but_belongs_only_once_seated(room, people):
    browser, ada = visit(room, "Ada", "watch")
    let_in(room, people[0], ada)
    hear_answer(browser, room, "?watch=on")
    assert membership_of(ada).watching and "Ada" not in people_of(room)
    assert browser.get(f"/api/rooms/{room.code}/table/").status_code == 403
    assert let_in(room, ada, visit(room, "Bea")[1]) == "not_in_group"
    order(ada, room, "join")
    assert "Ada" in people_of(room)


def test_an_open_door_an_invitation_and_an_owners_standing_need_no_letting_in(room, people):
    mina, jun, _gran = people
    friend = befriend(jun, member("friend"))[1]
    order(jun, room, "invite", friend=friend.pk)
    order(friend, room, "join")
    for owner, name, status in ((jun, "helper", 200), (member("stranger"), "spy", 403)):
        headers = {"Authorization": f"Bearer {bot_accounts.create(owner=owner, name=name)[1]}"}
        assert Client().post(f"/api/rooms/{room.code}/join/", headers=headers).status_code == status
    order(mina, room, "group/door", is_open="on")
    visit(room, "Ada")
    assert names_in(room)[3:] == ["friend", "helper", "Ada"]
    assert people_of(room)[3:] == ["friend", "Ada"]


def test_only_so_many_wait_and_no_guest_is_made_for_the_rest(room, monkeypatch):
    monkeypatch.setattr(limits, "NEWCOMERS_WAITING", 1)
    visit(room, "Ada")
    late = Client()
    assert late.post(f"/rooms/{room.code}/join/", {"name": "Bea"}).status_code == 429
    assert who(late) is None


def test_the_link_seats_only_its_people_and_only_when_they_open_it(room, people, clock):
    _mina, jun, gran = people
    go_home(room, clock)
    open_room(jun)

    def seats(browser, **headers):
        return "coming-back" in browser.get(room.get_absolute_url(), headers=headers).text

    assert seats(client_of(gran)) and names_in(room) == []
    assert not seats(client_of(gran), **{"X-Document": f"{edition()}.en.{gran.pk}"})
    assert not (seats(Client()) or seats(client_of(member("stranger"))) or seats(client_of(jun)))


def test_a_host_removes_for_the_evening_and_never_the_owner(room, people, clock):
    mina, jun, gran = people
    order(mina, room, "leave")
    order(mina, room, "join")
    assert order(jun, room, f"members/{membership_of(mina).pk}/remove") == "owner"
    assert order(jun, room, "settings", setting="listed", value="on") == "not_owner"
    blocks.block(user=jun, other=mina)
    order(jun, room, f"members/{membership_of(gran).pk}/remove")
    assert (order(gran, room, "join"), names_in(room)) == ("removed", ["mina", "jun"])
    assert "Gran" in people_of(room)
    go_home(room, clock)
    assert order(gran, room, "join") is None


def test_only_the_owner_undoes_a_removal_from_the_group(room, people, clock):
    mina, jun, _gran = people
    ada = befriend(jun, member("ada"))[1]
    order(mina, room, "group/door", is_open="on")
    order(ada, room, "join")
    order(mina, room, f"group/people/{ada.pk}/remove")
    assert "ada" not in names_in(room) + people_of(room)
    go_home(room, clock)
    order(jun, room, "join")
    assert order(jun, room, "invite", friend=ada.pk) == "not_welcome"
    assert order(ada, room, "join") == order(ada, room, "watch") == "removed_from_group"
    assert order(ada, room, "group/leave") == "not_in_group"
    order(mina, room, f"group/people/{ada.pk}/let-back")
    assert order(ada, room, "join") is None and "ada" in people_of(room)


def test_the_owner_can_remove_a_host_who_has_never_sat(room, people, clock):
    go_home(room, clock)
    browser, ada = visit(room, "Ada", "watch")
    let_in(room, people[1], ada)
    hear_answer(browser, room, "?watch=on")
    removal = f"group/people/{ada.pk}/remove"
    shown = [client_of(each).get(f"/rooms/{room.code}/group/people/").text for each in people[:2]]
    assert [removal in each for each in shown] == [True, False]
    assert order(people[0], room, removal) is None
    assert order(ada, room, "watch") == "removed_from_group"


def test_a_name_alone_takes_no_absent_guests_seat(room, clock):
    go_home(room, clock)
    door = (stranger := Client()).post(f"/rooms/{room.code}/join/", {"name": "gran"})
    assert (door.status_code, who(stranger)) == (409, None)
    assert [each.name for each in door.context["faces"]] == ["Gran"]
    assert "If it is you, ask for your seat" in door.text and 'id="own-seat"' in door.text


def test_the_door_shows_the_latest_faces_and_tells_namesakes_apart(room, people, clock, monkeypatch):
    monkeypatch.setattr(limits, "FACES_AT_THE_DOOR", 2)
    order(people[0], room, "group/door", is_open="on")
    for name in ("Nan", "Pop"):
        clock.advance(1)
        visit(room, name)
    User.objects.filter(display_name="Pop").update(display_name="Nan")
    door = Client().get(room.get_absolute_url())
    assert [each.name for each in door.context["faces"]] == ["Nan", "Nan"]
    assert "I already have a seat here" in door.text
    for face in door.context["faces"]:
        asked = Client().post(f"/rooms/{room.code}/claim/?face={face.pk}", {"name": "Nan"}, follow=True)
        assert asked.context["claim"].member == face


class TestANewPhone:
    @pytest.fixture
    def old(self, room, people, clock):
        """Nan's first phone. She belongs to the group, and has gone home."""
        browser, self.nan = visit(room, "Nan")
        let_in(room, people[0], self.nan)
        hear_answer(browser, room)
        go_home(room, clock)
        return browser

    def allow(self, user, room, number):
        return order(user, room, "claim/answer", number=number, allow="on")

    def test_the_owner_allows_it_from_anywhere_and_the_room_is_told(self, room, people, old):
        order(people[2], room, "join")
        number = claim(new := Client(), room, "Nan")
        assert (wait(new, room), who(new)) == (None, None)
        assert str(number) in client_of(people[0]).get(f"/rooms/{room.code}/group/").text
        assert self.allow(people[0], room, number) is None
        assert wait(new, room) == room.get_absolute_url()
        assert (who(old), who(new)) == (None, self.nan.username)
        assert "Nan" in people_of(room)
        told = client_of(people[2]).get(room.get_absolute_url()).text
        assert "Nan has moved to another browser. mina allowed it." in told

    def test_a_home_page_shows_a_request_to_whoever_can_answer_it(self, room, people, old):
        def asked():
            return ["Someone is at the door" in client_of(each).get("/").text for each in people]

        number = claim(Client(), room, "Nan")
        assert asked() == [True, False, False]
        self.allow(people[0], room, number)
        assert asked() == [False] * 3
        visit(room, "Ada")
        assert asked() == [True] * 3

    def test_a_host_needs_an_account_and_nobody_else_will_do(self, room, people, old):
        _mina, jun, gran = people
        order(gran, room, "join")
        order(jun, room, "join")
        number = claim(Client(), room, "Nan")
        assert self.allow(gran, room, number) == self.allow(jun, room, number) == "no_claim"
        order(gran, room, "leave")
        assert self.allow(jun, room, number) is None

    def test_nor_will_a_host_who_does_not_belong(self, room, people, old):
        order(people[0], room, "group/door", is_open="on")
        order(passer_by := member("ada"), room, "watch")
        assert room.host == passer_by
        assert self.allow(passer_by, room, claim(Client(), room, "Nan")) == "no_claim"

    def test_not_while_she_is_seen_in_another_room(self, room, people, old):
        order(self.nan, open_room(member("ada")), "join")
        assert self.allow(people[0], room, claim(Client(), room, "Nan")) == "still_here"

    @pytest.mark.parametrize("is_a_group", [True, False])
    def test_no_room_hands_over_her_place_in_another(self, room, old, clock, is_a_group):
        other = (kept if is_a_group else open_room)(ada := member("ada"), self.nan)
        pass_time(clock, 31)
        self.allow(ada, other, claim(new := Client(), other, "Nan"))
        wait(new, other)
        assert who(new) == self.nan.username and "Nan" not in people_of(room)
        assert new.post(f"/api/rooms/{room.code}/join/").json()["reason"] == "not_let_in"

    def test_nor_her_seat_in_another(self, room, people, old, clock):
        other = open_room(member("ada"), self.nan)
        pass_time(clock, 31)
        self.allow(people[0], room, claim(new := Client(), room, "Nan"))
        wait(new, room)
        assert names_in(other) == ["ada"]

    def test_her_request_stands_when_the_room_stops_waiting_for_her_old_phone(self, room, people, old, clock):
        order(self.nan, room, "join")
        pass_time(clock, 4 * 60)
        number = claim(new := Client(), room, "Nan")
        pass_time(clock, 2 * 60)
        assert names_in(room) == []
        assert self.allow(people[0], room, number) is None
        wait(new, room)
        assert who(new) == self.nan.username

    def test_a_removal_ends_a_request_that_was_allowed(self, room, people, old):
        self.allow(people[0], room, claim(new := Client(), room, "Nan"))
        order(people[0], room, f"group/people/{self.nan.pk}/remove")
        wait(new, room)
        assert who(new) is None

    def test_a_private_site_shows_a_visitor_no_face_and_her_own_group_to_her(self, room, old, settings):
        settings.UNO_PRIVATE = True
        door = (visitor := Client()).get(room.get_absolute_url()).text
        asking = visitor.post(f"/rooms/{room.code}/claim/", {"name": "Nan"}, follow=True).text
        waiting = visit(room, "Ada")[0].get(room.get_absolute_url()).text
        assert not re.search(r"\bNan\b", door) and "avatars/" not in door + asking
        assert "Fridays" not in door + asking + waiting
        assert old.get("/").url == room.get_absolute_url()
        assert "Fridays" in old.get(f"/rooms/{room.code}/group/").text
        assert table(room, self.nan) == []
