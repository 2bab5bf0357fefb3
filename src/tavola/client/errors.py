"""How a request can fail."""

TEMPORARY = ("retry", "rate_limited")  # nothing was done, and the same request may work later


class Refused(Exception):
    """The server said no. `code` is for programs, and `message` for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Unreachable(ConnectionError):
    """No answer that the client can read, so what it last sent may or may not have been done."""
