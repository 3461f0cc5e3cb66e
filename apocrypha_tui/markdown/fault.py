"""What is wrong in a typed file, and on which line."""


class Fault(Exception):
    """Raised by readers, which know the line. The caller adds the file."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line
