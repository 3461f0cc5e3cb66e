"""What a published copy holds, and which files get none."""

import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageCms, ImageFile, PngImagePlugin

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.pictures.files.converting import converted
from apocrypha_tui.features.pictures.files.worker import converted_apart
from tests.pictures import BLUE, RED, draw


def copy_of(path):
    return Image.open(io.BytesIO(converted(path, path.name).data))


def test_a_photograph_is_turned_upright(tmp_path):
    photo, exif = Image.new("RGB", (80, 40), BLUE), Image.Exif()
    photo.paste(RED, (0, 0, 40, 40))
    exif[0x0112] = 6
    photo.save(path := tmp_path / "photo.jpg", exif=exif)
    copy = copy_of(path).convert("RGB")
    assert copy.size == (40, 80)
    assert copy.getpixel((20, 10))[0] > 150 and copy.getpixel((20, 70))[2] > 150


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "gif"])
@pytest.mark.parametrize("is_photo", [False, True])
def test_a_copy_holds_no_metadata_and_nothing_that_was_appended(tmp_path, suffix, is_photo):
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[0x010E] = "SECRET"
    text.add_text("prompt", "SECRET")
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    noise = Image.frombytes("RGB", (90, 90), random.Random(1).randbytes(90 * 90 * 3))
    (noise if is_photo else Image.new("RGB", (90, 90), RED)).save(
        path := tmp_path / f"SECRET.{suffix}",
        **{"exif": exif, "pnginfo": text, "comment": b"SECRET", "xmp": b"SECRET"},
        icc_profile=profile,
    )
    path.write_bytes(path.read_bytes() + b"SECRET")
    assert b"SECRET" not in converted(path, "").data
    assert all(key.startswith("jfif") for key in copy_of(path).info)


def test_even_noise_is_at_most_400_kb_and_keeps_its_shape(tmp_path):
    noise = Image.frombytes("RGB", (1500, 1000), random.Random(1).randbytes(1500 * 3000))
    noise.save(path := tmp_path / "noise.bmp")
    data, _, width, height = converted(path, "")
    assert len(data) <= 400_000 and width >= 1000 and width / height == 1.5


@pytest.mark.parametrize(
    ("size", "kept"), [((40, 30), (40, 30)), ((5120, 400), (2560, 200)), ((20_000, 1), (2560, 1))]
)
def test_a_drawing_is_never_enlarged_and_is_no_larger_than_a_tv_needs(tmp_path, size, kept):
    copy = copy_of(draw(tmp_path / "map.png", RED, size))
    assert (copy.format, copy.size) == ("PNG", kept)


@pytest.mark.parametrize(("ink", "paper"), [((0, 0, 0), 255), ((255, 255, 255), 24)])
def test_ink_on_nothing_gets_paper_that_shows_it_and_what_was_erased_is_gone(tmp_path, ink, paper):
    image = Image.new("RGBA", (20, 20), (*RED, 0))
    image.paste((*ink, 255), (0, 0, 5, 5))
    image.save(path := tmp_path / "ink.png")
    assert {colour for _, colour in copy_of(path).getcolors()} == {ink, (paper,) * 3}


@pytest.mark.parametrize(
    ("mode", "grey", "suffix"),
    [("L", 128, "png"), ("I;16", 32768, "png"), ("LA", (128, 255), "png"), ("L", 128, "avif"),
     ("CMYK", (0, 0, 0, 127), "jpg")],
)  # fmt: skip
def test_every_kind_of_pixel_keeps_its_shade(tmp_path, mode, grey, suffix):
    Image.new(mode, (16, 16), grey).save(path := tmp_path / f"grey.{suffix}")
    assert copy_of(path).getpixel((0, 0)) == pytest.approx((128, 128, 128), abs=3)


def test_over_100_megapixels_is_refused_before_any_is_decoded(tmp_path, monkeypatch):
    data = bytearray(draw(path := tmp_path / "huge.png").read_bytes())
    data[16:24] = struct.pack(">II", 10_001, 10_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    path.write_bytes(data)
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("It was decoded."))
    with pytest.raises(Refusal, match=r"10,001 by 10,000 pixels.*100 megapixels"):
        converted(path, "huge.png")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("map.svg", b'<svg xmlns="http://www.w3.org/2000/svg"/>', "is not a picture"),
        ("map.png", b"", "is not a picture"),
        ("map.png", b"<html>Not found</html>", "is not a picture"),
        ("map.bmp", b"BMW for sale", "is not a picture"),
        ("map.pdf", b"%PDF-1.4", "is not a picture"),
        ("map.png", None, "is damaged"),
    ],
)
def test_a_file_that_is_no_whole_picture_is_refused_by_name(game, tmp_path, name, content, cause):
    path = tmp_path / name
    path.write_bytes(draw(path, size=(400, 300)).read_bytes()[:200] if content is None else content)
    assert game.refused(f'picture show "{path}"').startswith(f"{name} {cause}")


def test_a_process_of_its_own_makes_the_same_copy_whatever_folder_it_starts_in(
    tmp_path, monkeypatch
):
    (tmp_path / "json.py").write_text("raise SystemExit(1)", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    path = draw(tmp_path / "Zoë's -map.png")
    assert converted_apart(path, "map") == converted(path, "map")


def test_a_file_over_50_mb_is_refused_with_the_limit(game, tmp_path):
    with draw(path := tmp_path / "map.png").open("ab") as file:
        file.truncate(50_000_001)
    assert "limit of 50 MB" in game.refused(f'picture show "{path}"')
