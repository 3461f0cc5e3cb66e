"""Picture files as a GM has them, with a name and metadata that no player may learn."""

from PIL import Image, ImageDraw

SECRETS = ("traitors-lair", "Vex", "Top secret camera", "attachments")
_MAKE, _DESCRIPTION = 0x010F, 0x010E


def draw(table, name, colour="tan", size=(800, 600)):
    """Put a picture in that served campaign's notebook. Returns what a command calls it."""
    path = table.controller.campaign.folder.path / "notebook" / "attachments"
    path.mkdir(parents=True, exist_ok=True)
    image, exif = Image.new("RGB", size, colour), Image.Exif()
    ImageDraw.Draw(image).ellipse((size[0] // 4, size[1] // 4, size[0] // 2, size[1] // 2), "navy")
    exif[_MAKE], exif[_DESCRIPTION] = "Top secret camera", "Vex did it"
    image.save(path / f"traitors-lair-{name}.jpg", exif=exif, comment="Vex did it")
    return f"traitors-lair-{name}.jpg"


def add_person(table):
    """Vex, with a portrait. `REVEAL` gives them to the players under another name."""
    table.do(f'card add Vex person known "She sells maps. ![[{draw(table, "face", "pink")}]]"')


REVEAL = 'card reveal Vex as "The Stranger" pictures'
