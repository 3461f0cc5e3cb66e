"""Draw the maps of the example campaigns: `python -m tests.tools.example_maps`."""

import math
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

SAVES = Path(__file__).parents[2] / "saves"
WIDTH, HEIGHT = 1280, 720
PAPER, INK, WATER, REEDS, LINE = "#efe4c8", "#33302a", "#8fb3b8", "#b9c08b", "#a33b32"


def sheet():
    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    return image, ImageDraw.Draw(image)


def label(pen, place, words, size=34, anchor="mm"):
    pen.text(place, words, INK, ImageFont.load_default(size), anchor)


def route(pen, stops, colour):
    pen.line([*stops.values()], colour, 10, "curve")
    for name, (x, y) in stops.items():
        pen.ellipse((x - 16, y - 16, x + 16, y + 16), PAPER, INK, 6)
        label(pen, (x, y + 52), name)


def shore(middle, swing):
    return [(middle + swing * math.sin(y / 70), y) for y in range(0, HEIGHT + 20, 20)]


def salt_road():
    image, pen = sheet()
    pen.polygon([*shore(470, 25), *reversed(shore(1020, 18))], REEDS)
    pen.polygon([*shore(700, 40), *reversed(shore(960, 22))], WATER)
    stops = {"Ansey Quay": (170, 340), "Heron Stilts": (580, 540), "The Far Bank": (1150, 300)}
    route(pen, stops, LINE)
    label(pen, (50, 70), "The Salt Road", 56, "lm")
    return image


def night_line():
    image, pen = sheet()
    pen.line(shore(820, 60), WATER, 46, "curve")
    stops = {"Marlow Street": (180, 300), "Lost Property": (560, 300), "Canal Road": (1080, 540)}
    route(pen, stops, LINE)
    label(pen, (50, 70), "The Night Line", 56, "lm")
    return image


if __name__ == "__main__":
    for system, draw in {"apocrypha": salt_road, "aprpg": night_line}.items():
        draw().quantize(16).save(SAVES / system / "notebook" / "map.png", optimize=True)
