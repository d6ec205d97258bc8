"""What can go wrong. The text of each error is a sentence fit to show."""


class MineraceError(Exception):
    """The base of this package's errors."""


class Refused(MineraceError):
    """The server said no. protocol.md lists each `code`, and the `reason` that some add."""

    def __init__(self, code: str, message: str, reason: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason

    def __reduce__(self) -> tuple[object, ...]:
        """Without this it cannot be unpickled, and a bot that raises it breaks its process pool."""
        return type(self), (self.code, str(self), self.reason), vars(self)


class Disconnected(MineraceError):
    """The server cannot be reached, or the connection has ended for good, with `close_code` if it had one."""

    def __init__(self, message: str, close_code: int | None = None) -> None:
        super().__init__(message)
        self.close_code = close_code


def not_unicode() -> Refused:
    """As from a command line in another encoding."""
    return Refused("bad_request", "The request holds text that is not valid Unicode.")


def unreachable(url: str, cause: object) -> Disconnected:
    if isinstance(cause, ConnectionRefusedError) or "Connect call failed" in str(cause):
        cause = "nothing is listening there"
    elif isinstance(cause, TimeoutError):
        cause = "it did not answer in time"
    return Disconnected(f"Cannot reach a Minerace server at {url}: {cause}.")
