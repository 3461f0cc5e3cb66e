"""A key that is pressed while a picture is converted, and the size of the copy."""

import time
from statistics import median

from PIL import Image, ImageDraw

from apocrypha_tui.features.pictures.files.copies import PUBLISHED
from tests.benchmarks import report
from tests.benchmarks.campaigns import build, scratch
from tests.benchmarks.table import FLOOR, ROLLS, app_on, drawn, press, roll

RUNS = 5
UNDER_WAY = "preparing a picture"


def _photograph(path):
    size = 8000, 6000
    shapes = Image.effect_mandelbrot((800, 600), (-2, -1, 1, 1), 60).resize(size)
    grain = Image.effect_noise((2000, 1500), 40).resize(size)
    Image.merge("RGB", [grain, Image.linear_gradient("L").resize(size), shapes]).save(path)


def _map(path):
    """Ink on nothing, at the limit."""
    image = Image.new("RGBA", (10_000, 10_000))
    pen = ImageDraw.Draw(image)
    for at in range(0, 10_000, 140):
        pen.line([(at, 0), (at, 10_000), (0, at), (10_000, at)], "black", 6)
    image.save(path, compress_level=1)


def _floor():
    with drawn(FLOOR) as terminal:
        terminal.settle(0.5)
        return median(roll(terminal)[0] for _ in range(ROLLS))


def _keys_during(path):
    """Milliseconds for each key and for the whole conversion, and the copy's bytes."""
    library, folder = build("aprpg")
    with drawn(app_on(library)) as terminal:
        terminal.settle(1)
        press(terminal, f':picture show "{path}"')
        terminal.send("\r")
        began, times = time.perf_counter(), []
        terminal.wait_for(UNDER_WAY)
        while UNDER_WAY in terminal.lines[0]:
            terminal.settle(0.02)
            start = time.perf_counter()
            terminal.send("]")
            terminal.read(60)
            terminal.settle(0.05)
            times.append((terminal.last_byte_at - start) * 1000)
        whole = (time.perf_counter() - began) * 1000
    (copy,) = (folder.path / PUBLISHED).iterdir()
    # The last bytes after the last key are those of the picture's own entry.
    return times[:-1], whole, copy.stat().st_size


def main():
    pictures = {
        "a photograph of 48 megapixels": (_photograph, scratch() / "photograph.jpg"),
        "a transparent map of 100 megapixels": (_map, scratch() / "map.png"),
    }
    for title, (draw, path) in pictures.items():
        draw(path)
        turns = [(_floor(), *_keys_during(path)) for _ in range(RUNS)]
        floors, keys, wholes, sizes = zip(*turns, strict=True)
        floor = median(floors)
        report.heading(f"While {title} is converted")
        report.ratio(
            "the first key, against the floor", median(k[0] for k in keys), floor, 15, aim=5
        )
        report.ratio("a key, against the floor", median(map(median, keys)), floor, 15, aim=5)
        report.ratio("the slowest key, against the floor", median(map(max, keys)), floor, 15)
        report.figure("until the players have it", median(wholes), unit="ms")
        report.figure("the copy for a phone", max(sizes), 400_000, "B")
