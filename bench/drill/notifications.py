"""An invitation just before each fault, which a phone must announce once."""

from collections.abc import Iterator
from http import HTTPStatus
from urllib.parse import urlencode

from bench.drill.client import Client
from bench.harness.push_service import Phone, PushService
from deploy.stack import Site


class Invitations:
    def __init__(self, site: Site, service: PushService, count: int) -> None:
        self._port, self._service = site.port, service
        self._key = site.call("accounts.notifications.keys.public")
        self._pairs = site.call("bench.harness.invitees.pairs", count)
        self.phones: list[Phone] = []

    async def send_one(self) -> None:
        sender_session, friend_session, friend_id = self._pairs[len(self.phones)]
        sender = Client(port=self._port, name="sender", session=sender_session)
        friend = Client(port=self._port, name="invitee", session=friend_session)
        # Every other one has to be tried again, and so is still stored well into the fault.
        busy = [HTTPStatus.SERVICE_UNAVAILABLE] * (1 - len(self.phones) % 2)
        self.phones.append(phone := self._service.phone(self._key, *busy, HTTPStatus.CREATED))
        await friend.insist(
            "POST", "/notifications/subscribe/", urlencode({"subscription": phone.subscription})
        )
        room = (await sender.insist("POST", "/rooms/new/")).headers["location"]
        await sender.insist("POST", f"{room}invite/", f"friend={friend_id}")

    def have_arrived(self) -> bool:
        return all(phone.shown for phone in self.phones)


def not_announced_once(phones: list[Phone]) -> Iterator[str]:
    """A site that dies between sending and noting it sends again. A phone knows that one by its id."""
    for number, phone in enumerate(phones, 1):
        if (times := len({message["id"] for message in phone.shown})) != 1:
            yield f"{times} times, at fault {number}"
