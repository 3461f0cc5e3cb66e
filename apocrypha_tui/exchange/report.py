"""What an import or an export says that it did."""

from typing import NamedTuple


class ReportLine(NamedTuple):
    text: str
    warning: bool = False
    """The GM should not miss it: a rule is bent, or a file was passed over."""

    @classmethod
    def warn(cls, text: str) -> "ReportLine":
        return cls(f"warning: {text}", warning=True)
