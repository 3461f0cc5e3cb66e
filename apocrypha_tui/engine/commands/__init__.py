"""The table commands that both games share."""

SHARED = tuple(
    f"{__name__}.{module}"
    for module in ("notes", "story", "clocks", "party", "foes", "seating", "house")
)
