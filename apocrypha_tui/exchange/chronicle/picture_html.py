"""Pictures, which a chronicle holds in its own file."""

from base64 import b64encode

from apocrypha_tui.exchange.chronicle.contents import Figure
from apocrypha_tui.exchange.chronicle.markup import Html, optional, tag


def figure_html(figure: Figure, of: str = "A picture") -> Html:
    """`of` says what it shows, for someone who cannot see it, if its caption does not."""
    picture = figure.picture
    image = tag(
        "img",
        src=f"data:{picture.media_type};base64,{b64encode(figure.data).decode()}",
        alt=figure.caption or of,
        width=str(picture.width),
        height=str(picture.height),
    )
    return tag("figure", Html(image.removesuffix("</img>")), optional("figcaption", figure.caption))
