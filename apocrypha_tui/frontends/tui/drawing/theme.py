"""The themes: candlelight on ink, ink on vellum, or the terminal's own sixteen colours.

Stylesheets can use `$tone-NAME` for each tone, `$line`, `$edge`, `$bar` and `$selection`, and
`$band-style` as the text style of whatever has one of the last two behind it.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.strip import Strip
from textual.theme import Theme

from apocrypha_tui.frontends.tui.drawing.rows import Colour, Row, Run

_DEFAULT = "ansi_default"


class Palette(NamedTuple):
    paper: str
    bar: str
    selection: str
    inks: Mapping[Colour, str]


# fmt: off
PALETTES = {
    "dark": Palette("#14121c", "#262138", "#332b4d", {
        "plain": "#e6dfd1", "dim": "#9a93ab", "line": "#4a4360", "title": "#e0b872",
        "resource": "#f5c95c", "threat": "#bd93f9", "triumph": "#ffe08a", "good": "#7fd69b",
        "mixed": "#f0a860", "miss": "#7fb8e6", "bad": "#f27d88", "disaster": "#ff5f87",
    }),
    "light": Palette("#f7f1e3", "#e8dcc0", "#ecd9a8", {
        "plain": "#2b2433", "dim": "#6b6275", "line": "#bfb39b", "title": "#7d4312",
        "resource": "#8f5f00", "threat": "#6a35b8", "triumph": "#7a5c00", "good": "#1d6b3f",
        "mixed": "#9c4a00", "miss": "#1f5f96", "bad": "#b0202f", "disaster": "#9c0f45",
    }),
    # Backgrounds merge and dim text vanishes in 16 colours, so nothing to be read uses either.
    "terminal": Palette(_DEFAULT, _DEFAULT, _DEFAULT, {
        "plain": _DEFAULT, "dim": _DEFAULT, "line": _DEFAULT, "title": _DEFAULT,
        "resource": "ansi_yellow", "threat": "ansi_magenta", "triumph": "ansi_green",
        "good": "ansi_green", "mixed": "ansi_yellow", "miss": "ansi_cyan", "bad": "ansi_red",
        "disaster": "ansi_red",
    }),
}
# fmt: on


def _theme(name: str) -> Theme:
    paper, bar, selection, inks = PALETTES[name]
    ansi = paper == _DEFAULT
    edge = inks["resource" if ansi else "title"]
    band_style = "reverse" if ansi else "none"
    marked_ink, marked_paper = ("ansi_black", "ansi_cyan") if ansi else (paper, inks["miss"])
    variables = {
        **{f"tone-{tone}": ink for tone, ink in inks.items()},
        "line": inks["line"],
        "edge": edge,
        "bar": bar,
        "selection": selection,
        "band-style": band_style,
        # The rest are Textual's own, for its stock widgets.
        "ansi-background": "ansi_black",
        "ansi-foreground": "ansi_white",
        "text": inks["plain"],
        "text-muted": inks["dim"],
        "text-disabled": inks["dim"],
        "foreground-muted": inks["dim"],
        "border": edge,
        "border-blurred": inks["line"],
        "block-cursor-foreground": inks["plain"],
        "block-cursor-background": selection,
        "block-cursor-text-style": band_style,
        "block-cursor-blurred-foreground": inks["plain"],
        "block-cursor-blurred-background": selection,
        "block-cursor-blurred-text-style": band_style,
        "input-cursor-foreground": paper,
        "input-cursor-background": inks["plain"],
        "input-cursor-text-style": band_style,
        "input-selection-foreground": marked_ink,
        "input-selection-background": marked_paper,
        "screen-selection-foreground": marked_ink,
        "screen-selection-background": marked_paper,
        "scrollbar": inks["line"],
        "scrollbar-hover": inks["dim"],
        "scrollbar-active": edge,
        "scrollbar-background": paper,
        "scrollbar-background-hover": paper,
        "scrollbar-background-active": paper,
        "scrollbar-corner-color": paper,
    }
    return Theme(
        name,
        primary=edge,
        secondary=inks["threat"],
        accent=inks["resource"],
        warning=inks["mixed"],
        error=inks["bad"],
        success=inks["good"],
        foreground=inks["plain"],
        background=paper,
        surface=paper,
        panel=bar,
        dark=name != "light",
        ansi=ansi,
        variables=variables,
    )


THEMES = {name: _theme(name) for name in PALETTES}


def run_style(run: Run, theme: str) -> Style:
    """A run's style in a theme. It has a background only if it is on a band."""
    return _run_style(run.with_text("")._replace(target=None), theme)


@lru_cache(maxsize=1024)
def _run_style(run: Run, theme: str) -> Style:
    palette = PALETTES[theme]
    ink, paper, reverse = palette.inks[run.tone], None, None
    if run.band == "none":
        pass
    elif palette.paper == _DEFAULT:
        reverse = True
        if run.band != "badge":
            ink = _DEFAULT
    elif run.band == "badge":
        ink, paper = palette.paper, ink
    else:
        paper = palette.bar if run.band == "bar" else palette.selection
    return Style(
        color=Color.parse(ink).rich_color,
        bgcolor=Color.parse(paper).rich_color if paper else None,
        bold=run.bold or run.tone == "title" or run.band == "badge" or None,
        italic=run.italic or None,
        strike=run.struck or None,
        underline=run.underlined or None,
        reverse=reverse,
    )


@lru_cache(maxsize=2048)
def row_strip(row: Row, theme: str, base: Style, width: int | None = None) -> Strip:
    """A row as Textual draws it, over the style of the widget that it is in.

    A row that is known to fill `width` cells is not measured again.
    """
    segments: list[Segment] = []
    last: Run | None = None
    for run in row:
        if not run.text:
            continue
        # Spaces look the same in any colour, and each change of colour costs some forty bytes.
        if last and _only_paper(run) and last.band == run.band and not _has_a_line(last):
            segments[-1] = Segment(segments[-1].text + run.text, segments[-1].style)
        else:
            segments.append(Segment(run.text, base + run_style(run, theme)))
            last = run
    return Strip(Segment.simplify(segments), width)


def _has_a_line(run: Run) -> bool:
    return run.struck or run.underlined


def _only_paper(run: Run) -> bool:
    return run.text.isspace() and run.band != "badge" and not _has_a_line(run)
