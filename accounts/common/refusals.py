from django.utils.functional import Promise


class Refusal(Exception):
    """A request that the site turns down: a code for programs and a sentence for people."""

    def __init__(self, reason: str, message: str | Promise, *, status: int = 400) -> None:
        super().__init__(reason)
        self.reason = reason
        self.message = message
        self.status = status
