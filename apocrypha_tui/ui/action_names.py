"""The names of actions. They are what `config.toml` binds keys to, and what hints point at."""

from enum import StrEnum, auto


class ActionName(StrEnum):
    """The base of `Common`, and of each game's and each front end's own names."""


class Common(ActionName):
    """The actions that mean the same in every game."""

    ROLL = auto()
    REAL_DICE = auto()
    NEXT_ROW = auto()
    PREVIOUS_ROW = auto()
    NEXT_CHARACTER = auto()
    PREVIOUS_CHARACTER = auto()
    TARGET = auto()
    STAKES = auto()
    OVERRULE = auto()
    LOOSE_DICE = auto()
    AMEND = auto()
    MORE = auto()
    LESS = auto()
    CALL = auto()
    CALL_FOR_ROLLS = auto()
    MODIFIER = auto()
    ROLL_OPTIONS = auto()
    UNDO = auto()
    REDO = auto()
    CORRECT_ENTRY = "mend"
    NOTE = auto()
    SECRET = auto()
    NEW_CHARACTER = auto()
    PARTY = auto()
    SHEET = auto()
    LEVEL_UP = auto()
    ADVERSARIES = auto()
    BESTIARY = auto()
    STORY = auto()
    RECAP = auto()
    COPY_RECAP = auto()
    CLOCKS = auto()
    FOLLOW_CUE = auto()
    PROMPT = auto()
    REFERENCE = auto()
    LOCK_ROLLING = auto()
    HOUSE_RULES = auto()
    IMPORT_FILES = auto()
    EXPORT_FILES = auto()
    CHRONICLE = auto()
    ADVENTURE_NOTES = auto()
    NEW_CARD = auto()
    IMPROVISE = auto()
    PLAN_SCENE = auto()
    PLANNED_SCENES = auto()
    BRIEFING = auto()
    LINK_VAULT = auto()
    RESTORE_CARD = auto()
    PAUSE = auto()
    WHISPER = auto()
    EDIT_SHEET = auto()
    PRIVATE_NOTES = auto()
    SEARCH_LOG = auto()
    HANDOUTS = auto()
    REQUESTS = auto()
