"""Making a picture's copy, and its small preview. Import it only where a picture is read."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from stat import S_ISREG

from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.pictures.files.copies import Converted
from apocrypha_tui.features.pictures.files.jobs import DECODING
from apocrypha_tui.features.pictures.files.limits import (
    COPY_LIMIT,
    KINDS,
    PIXEL_LIMIT,
    not_a_picture,
)
from apocrypha_tui.files import refusing

_ATTEMPTS = ((2560, 85), (2560, 70), (1920, 75), (1920, 55), (1440, 55), (1080, 50), (720, 40))
"""The longest side and the JPEG quality. The first copy that is small enough is kept."""
_LIGHT, _DARK = (255, 255, 255), (24, 24, 24)
_MOST_FLAT_COLOURS = 4096
"""A drawing with no more than these is tried as a PNG, which keeps its lines sharp."""
# The limit is ours to state. Pillow's is lower. Its warnings, as of a faulty EXIF block, would
# print over the screen.
Image.MAX_IMAGE_PIXELS = None
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")


def converted(path: Path, called: str) -> Converted:
    """Upright, opaque, small enough for a phone, and with nothing in it but its pixels."""
    image = pixels_of(path, called, _ATTEMPTS[0][0])
    if image.getcolors(_MOST_FLAT_COLOURS):
        image.save(png := io.BytesIO(), "PNG")
        if png.tell() <= COPY_LIMIT:
            return Converted(png.getvalue(), "png", *image.size)
    for side, quality in _ATTEMPTS:
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
        image.save(jpeg := io.BytesIO(), "JPEG", quality=quality, optimize=True)
        if jpeg.tell() <= COPY_LIMIT:
            break
    return Converted(jpeg.getvalue(), "jpg", *image.size)


def pixels_of(path: Path, called: str, side: int) -> Image.Image:
    """In RGB, no longer than `side` either way. Of an animation, the first frame."""
    with DECODING, _opened(path, called) as original:
        scale = min(1, side / max(original.size))
        original.draft(
            None, (round(original.width * scale) or 1, round(original.height * scale) or 1)
        )
        profile = original.info.get("icc_profile")
        image = _with_plain_channels(original)
        image.thumbnail((side, side), Image.Resampling.LANCZOS, reducing_gap=1.5)
        image = image.convert("RGBA") if image.mode == "RGBa" else image
        with suppress(Exception):  # A damaged EXIF block leaves the picture as it is stored.
            ImageOps.exif_transpose(image, in_place=True)
        image = _flattened(_in_srgb(image, profile))
        image.info.clear()
        return image


@contextmanager
def _opened(path: Path, called: str) -> Iterator[Image.Image]:
    """Its size is checked before any of it is decoded."""
    with refusing("read", path):
        if not S_ISREG(path.stat().st_mode):
            raise not_a_picture(called)
        file = path.open("rb")
    try:
        with file, Image.open(file, formats=KINDS) as image:
            if image.width * image.height > PIXEL_LIMIT:
                raise Refusal(
                    f"{called} has {image.width:,} by {image.height:,} pixels, which is over the "
                    f"limit of {PIXEL_LIMIT // 1_000_000} megapixels: make it smaller."
                )
            yield image
    except Refusal:
        raise
    except UnidentifiedImageError:
        raise not_a_picture(called) from None
    except Exception as error:  # Each decoder has errors of its own for a damaged file.
        cause = str(error) or type(error).__name__
        raise Refusal(f"{called} is damaged ({cause}): save the picture again.") from None


def _with_plain_channels(image: Image.Image) -> Image.Image:
    """Eight bits a channel, and no palette, so that it can be scaled smoothly and quickly."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda level: level / 256).convert("L")
    if image.has_transparency_data:
        return (image if image.mode == "RGBA" else image.convert("RGBA")).convert("RGBa")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def _in_srgb(image: Image.Image, profile: object) -> Image.Image:
    """The copy has no colour profile, so its colours must be those that screens assume."""
    if isinstance(profile, bytes):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError, OSError):
            own, srgb = (
                ImageCms.ImageCmsProfile(io.BytesIO(profile)),
                ImageCms.createProfile("sRGB"),
            )
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            return ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
    return image


def _flattened(image: Image.Image) -> Image.Image:
    """Dark ink goes on white and light ink on black, so that it shows in either theme.

    This also drops whatever was erased, which a transparent pixel still holds.
    """
    if image.mode != "RGBA":
        return image.convert("RGB")
    alpha = image.getchannel("A")
    is_light = alpha.getbbox() and ImageStat.Stat(image.convert("L"), alpha).mean[0] > 150
    flat = Image.new("RGB", image.size, _DARK if is_light else _LIGHT)
    flat.paste(image, mask=alpha)
    return flat
