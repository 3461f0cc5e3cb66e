"""Pictures of a page that come out alike on any machine, and how two of them are compared."""

import base64
import io
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter
from syrupy.extensions.image import PNGImageSnapshotExtension

_FACES = [
    ("sans", "sans", {"weight": "100 500"}),
    ("sans-bold", "sans", {"weight": "600 900"}),
    ("serif", "serif", {"weight": "100 500"}),
    ("serif-bold", "serif", {"weight": "600 900"}),
    ("serif-italic", "serif", {"style": "italic"}),
]
# The page's policy would refuse a style element or a font's address.
_USE_OWN_FONTS = """async (faces) => {
    for (const [data, family, descriptors] of faces) {
        const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
        document.fonts.add(await new FontFace(`own-${family}`, bytes, descriptors).load());
    }
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(`
        :root { --sans: own-sans; --mono: own-sans; --serif: own-serif; }
        * { text-rendering: geometricPrecision; }`);
    document.adoptedStyleSheets = [sheet];
}"""
_BLUR, _UNNOTICED = ImageFilter.GaussianBlur(1), 32
"""Blurring evens out how edges are smoothed. After it, no pixel may differ by more, out of 255."""


def _image(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def dark_and_light(device):
    """What it shows, in both themes side by side, as a PNG."""
    folder, page = Path(__file__).with_name("fonts"), device.page
    faces = [
        (base64.b64encode((folder / f"{name}.woff2").read_bytes()).decode(), *rest)
        for name, *rest in _FACES
    ]
    page.evaluate(_USE_OWN_FONTS, faces)
    width, height = page.viewport_size["width"], page.viewport_size["height"]
    both, png = Image.new("RGB", (2 * width, height)), io.BytesIO()
    for place, theme in enumerate(("dark", "light")):
        page.emulate_media(color_scheme=theme)
        device.shows("", f"html[data-theme={theme}]")
        both.paste(_image(page.screenshot()), (place * width, 0))
    both.save(png, "PNG")
    return png.getvalue()


def where_they_differ(png, other):
    """The box around whatever a person could tell apart, or None."""
    first, second = _image(png), _image(other)
    if first.size != second.size:
        return (0, 0, *first.size)
    difference = ImageChops.difference(first.filter(_BLUR), second.filter(_BLUR))
    return difference.point(lambda level: level > _UNNOTICED).getbbox()


class Picture(PNGImageSnapshotExtension):
    def matches(self, *, serialized_data, snapshot_data):
        return where_they_differ(serialized_data, snapshot_data) is None

    def diff_lines(self, serialized_data, snapshot_data):
        box = where_they_differ(serialized_data, snapshot_data) if snapshot_data else None
        yield f"They differ within {box}. To see how, run with --snapshot-update, and compare."
