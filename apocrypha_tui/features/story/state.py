"""Where the story stands: its act, its scene and its recap."""

from pydantic import Field

from apocrypha_tui.core.model import Model
from apocrypha_tui.core.table import BaseTable
from apocrypha_tui.core.text import Text


class Story(Model):
    act: int = 0
    act_question: Text = ""
    act_session: int = 1
    """The session in which the act began. The first act takes in all that came before it."""
    scene: int = 0
    """Scenes begun in this session."""
    scenes_ever: int = 0
    scene_question: Text = ""
    ended: bool = False
    recap: Text = ""
    """The edited recap of session `recap_of`."""
    recap_of: int = 0


class Lore(Model):
    """Prose that came with an imported adventure, kept so that it can be exported again."""

    premise: tuple[Text, ...] = ()
    world: tuple[Text, ...] = ()
    history: tuple[Text, ...] = ()


class StoryTable(BaseTable):
    story: Story = Field(default_factory=lambda: Story.model_construct())
    lore: Lore | None = None
