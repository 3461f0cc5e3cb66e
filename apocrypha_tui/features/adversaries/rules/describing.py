"""An adversary as JSON and as plain text, for the GM and for the players."""

from apocrypha_tui.core.model import Json
from apocrypha_tui.features.adversaries.state import Figure, Foe
from apocrypha_tui.features.setting.state import Rules


def foe_json(foe: Foe, *, as_shown: bool = False) -> Json:
    """Its figures and its hurt. `as_shown` leaves out what went past its limit."""
    values: Json = {figure.field: getattr(foe, figure.field) for figure in foe.figures()}
    if track := foe.hurt_track():
        values[track.word] = foe.shown_hurt if as_shown else foe.hurt
    return values | foe.own_json()


def _is_limit(foe: Foe, figure: Figure) -> bool:
    track = foe.hurt_track()
    return track is not None and figure.field == track.limit


def _typed(foe: Foe, figure: Figure) -> str:
    value = getattr(foe, figure.field)
    return str(value) if figure.options else f"{figure.word} {value}"


def foe_figures(foe: Foe, rules: Rules) -> str:
    """For the GM: "minor · vs 12 · stress 1/2"."""
    hurt = f"{foe.hurt_name(rules)} {foe.shown_hurt}/{foe.hurt_limit}"
    return " · ".join(hurt if _is_limit(foe, f) else _typed(foe, f) for f in foe.figures())


def beside_meter(foe: Foe) -> str:
    """The numbers that its meter does not show: "vs 12"."""
    return " · ".join(_typed(foe, f) for f in foe.figures() if not (f.options or _is_limit(foe, f)))


def foe_lines(foe: Foe, rules: Rules) -> list[str]:
    """For the GM: a headline, then details."""
    return [" · ".join(filter(None, (foe.name, foe_figures(foe, rules)))), *foe.details(rules)]


def seen_details(foe: Foe, rules: Rules | None = None) -> list[str]:
    """What the players have seen of it: all that it has taken, and never how much it can take.

    With `rules`, it is in the campaign's own terms.
    """
    track = foe.hurt_track()
    hurt = [f"{foe.hurt_name(rules) if rules else track.name} {foe.hurt}"] if track else []
    return [*hurt, *foe.seen_details()]
