"""News for higher apps. Each is sent inside the transaction that makes it true."""

from django.dispatch import Signal

# user: became a member, by signing up or by upgrading a guest.
registered = Signal()
# user: is about to be deleted. A receiver may raise Refusal to stop that.
deleting = Signal()
# user: is a guest with no way back, about to be pruned. A receiver may raise Refusal to put that off.
pruning = Signal()
# user: is about to be suspended.
suspending = Signal()
# user, other: `user` has blocked `other`.
blocked = Signal()
# user: asks for their data. Each receiver returns a dict of sections for the download.
exporting = Signal()
# user: chooses an avatar. Each receiver returns the names of those that they own.
choosing_avatar = Signal()
# user, name: a guest is about to take that name. A receiver may raise Refusal to stop that.
choosing_name = Signal()
# user: has another name, by a moderator's choice or their own.
renamed = Signal()
# reporter, subject, message_id (or None): each receiver returns evidence, as a dict of a Report's fields.
reporting = Signal()
# notification: is about to be sent. A receiver returns False if it is no longer true, or not welcome.
notifying = Signal()
