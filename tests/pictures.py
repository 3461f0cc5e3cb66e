"""Small pictures for tests."""

import io

from PIL import Image

from apocrypha_tui.features.pictures.files.copies import PUBLISHED
from apocrypha_tui.features.pictures.rules.players_pictures import players_pictures

RED, GREEN, BLUE = (200, 0, 0), (0, 200, 0), (0, 0, 200)


def draw(path, colour=RED, size=(40, 30), **options):
    """A picture of one colour, by which a test can tell it from others."""
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGB", size, colour).save(path, **options)
    return path


def colour_of(data):
    return Image.open(io.BytesIO(data)).convert("RGB").getpixel((0, 0))


def colours_in_sight(folder, table):
    """Of every picture that players may see, from its copy."""
    ids = players_pictures(table).by_id()
    return [colour_of((folder.path / PUBLISHED / each).read_bytes()) for each in ids]
