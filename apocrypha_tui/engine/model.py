"""The base of all commands, events, state and rules."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field

LARGEST = 9_999
Count = Annotated[int, Field(ge=0, le=LARGEST)]
Positive = Annotated[int, Field(ge=1, le=LARGEST)]
Modifier = Annotated[int, Field(ge=-99, le=99)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed.

        Unlike `model_copy` it validates, so no rule can make a state that would not open again.
        """
        return type(self)(**{**self.__dict__, **changes})

    def plain(self) -> dict[str, Any]:
        """The model as it is stored: plain values, without the fields left at their default."""
        return self.model_dump(mode="json", exclude_defaults=True)
