from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

NOT_SAVED = _("The site could not save that just now. Nothing has changed; please try again.")


class Refusal(Exception):
    """A request that the site turns down: a code for programs and a sentence for people."""

    def __init__(self, reason: str, message: str | Promise, *, status: int = 400) -> None:
        super().__init__(reason)
        self.reason = reason
        self.message = message
        self.status = status

    def as_json(self) -> dict[str, str]:
        """In the active language."""
        return {"type": "refused", "reason": self.reason, "message": str(self.message)}
