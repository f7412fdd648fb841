"""The two exceptions that are not bugs."""


class Refusal(Exception):
    """Input that cannot be served. The message names the cause and says what to do.

    `field` is the name of the option at fault, so that a form can show the message beside it.
    """

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class Cancelled(Exception):
    """Raised by a progress callback to stop the work that called it."""
