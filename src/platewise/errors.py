"""Errors written for people: every interface shows their message, never a traceback."""


class PlatewiseError(Exception):
    """Bad input or an impossible request. The message gives the cause and the fix."""

    def __init__(self, *args: object, on_command_line: str = "") -> None:
        super().__init__(*args)
        #: Advice that names a command or an option. It would be of no use on a page, so only `cli` shows it.
        self.on_command_line = on_command_line


class NotFoundError(PlatewiseError):
    """No such thing. Another household's things look exactly like missing ones."""


class ForbiddenError(PlatewiseError):
    """The thing is visible, but not this caller's to change."""


class ConflictError(PlatewiseError):
    """Somebody else changed the thing since it was read."""


class InputError(PlatewiseError):
    """A fault in a file, at a line where one is known."""

    def __init__(self, file: str, line: int | None, cause: str, fix: str = "") -> None:
        super().__init__(file, line, cause, fix)
        self.file, self.line, self.cause, self.fix = file, line, cause, fix

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}." + (f" {self.fix}." if self.fix else "")


class StorageError(PlatewiseError):
    """The database or the disk cannot be used just now. Nothing of the failed request was kept."""


class TooOftenError(PlatewiseError):
    """A limit on attempts was reached. Waiting lifts it."""
