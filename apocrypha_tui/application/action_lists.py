"""The actions that every game gives the GM. Each game adds its own."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from apocrypha_tui.application.gm_controller import GmController
from apocrypha_tui.application.plugin import GamePlugin
from apocrypha_tui.core.text import listing
from apocrypha_tui.features.rolls.rules.game_rolls import GameRolls
from apocrypha_tui.ui.action_names import Common
from apocrypha_tui.ui.actions import Action
from apocrypha_tui.ui.on_first_use import OnFirstUse

if TYPE_CHECKING:
    from apocrypha_tui.application.menus import cues, files, reference, whispers
    from apocrypha_tui.application.setting import playbooks as ready_made
    from apocrypha_tui.application.setting import screen as setting
    from apocrypha_tui.features.advancement import menus as advancement
    from apocrypha_tui.features.adversaries.menus import adversaries as foes
    from apocrypha_tui.features.gear.menus import gear
    from apocrypha_tui.features.history.menus import correcting, notes
    from apocrypha_tui.features.improvising import menus as improvising
    from apocrypha_tui.features.moves import menus as moves
    from apocrypha_tui.features.notebook.menus import new_card, upkeep, vault
    from apocrypha_tui.features.party.menus import party
    from apocrypha_tui.features.pictures.menus import showing
    from apocrypha_tui.features.playbooks import menus as playbooks
    from apocrypha_tui.features.requests import menus as requests
    from apocrypha_tui.features.rolls.menus import adjusting, calling, rolling, terms
    from apocrypha_tui.features.story.menus import plans, speech, story
    from apocrypha_tui.features.tracks.menus import clocks
else:
    cues = OnFirstUse("application.menus.cues")
    whispers = OnFirstUse("application.menus.whispers")
    advancement = OnFirstUse("features.advancement.menus")
    foes = OnFirstUse("features.adversaries.menus.adversaries")
    gear = OnFirstUse("features.gear.menus.gear")
    notes = OnFirstUse("features.history.menus.notes")
    moves = OnFirstUse("features.moves.menus")
    party = OnFirstUse("features.party.menus.party")
    playbooks = OnFirstUse("features.playbooks.menus")
    requests = OnFirstUse("features.requests.menus")
    adjusting = OnFirstUse("features.rolls.menus.adjusting")
    calling = OnFirstUse("features.rolls.menus.calling")
    rolling = OnFirstUse("features.rolls.menus.rolling")
    terms = OnFirstUse("features.rolls.menus.terms")
    speech = OnFirstUse("features.story.menus.speech")
    story = OnFirstUse("features.story.menus.story")
    clocks = OnFirstUse("features.tracks.menus.clocks")
    files = OnFirstUse("application.menus.files", seldom=True)
    reference = OnFirstUse("application.menus.reference", seldom=True)
    correcting = OnFirstUse("features.history.menus.correcting", seldom=True)
    improvising = OnFirstUse("features.improvising.menus", seldom=True)
    new_card = OnFirstUse("features.notebook.menus.new_card", seldom=True)
    plans = OnFirstUse("features.story.menus.plans", seldom=True)
    ready_made = OnFirstUse("application.setting.playbooks", seldom=True)
    setting = OnFirstUse("application.setting.screen", seldom=True)
    showing = OnFirstUse("features.pictures.menus.showing", seldom=True)
    upkeep = OnFirstUse("features.notebook.menus.upkeep", seldom=True)
    vault = OnFirstUse("features.notebook.menus.vault", seldom=True)

ROLLING, LOG, CAST, STORY, APP = (
    "Rolling",
    "The log",
    "Characters and adversaries",
    "Story",
    "The app",
)
NOTEBOOK = "The notebook"
PLAYING = "Playing"
"""The heading of a seat's ways to act: see `seats/actions.py`."""

# fmt: off
_GM_ROLLING: list[Action[GmController]] = [
    Action(Common.ROLL, "r", "roll", "Roll what is set up", rolling.roll, ROLLING, "always"),
    Action(Common.REAL_DICE, "d", "real dice", "Type in the faces of real dice",
           rolling.real_dice, ROLLING, "always"),
    Action(Common.NEXT_ROW, "down j", "down", "Next thing to roll with", rolling.next_row, ROLLING),
    Action(Common.PREVIOUS_ROW, "up k", "up", "Previous thing to roll with",
           rolling.previous_row, ROLLING),
    Action(Common.MOVES, "F", "moves", "Find one of the character's moves, or make its choice",
           moves.moves, ROLLING),
    Action(Common.NEXT_CHARACTER, "]", "next", "Next character (1 to 9 choose one directly)",
           rolling.next_character, ROLLING),
    Action(Common.PREVIOUS_CHARACTER, "[", "previous", "Previous character",
           rolling.previous_character, ROLLING),
    Action(Common.TARGET, "t", "target", "Choose the adversary that rolls are aimed at",
           terms.target, ROLLING, "if_room"),
    Action(Common.STAKES, ";", "stakes", "Name the stakes of the next roll",
           terms.stakes, ROLLING),
    Action(Common.MODIFIER, "M", "modifier", "Give the next roll a modifier, such as +1 rope",
           adjusting.modifier, ROLLING),
    Action(Common.ROLL_OPTIONS, "K", "roll options",
           "The next roll alone: a modifier, no tokens, a bonus held back",
           adjusting.roll_options, ROLLING),
    Action(Common.CALL_FOR_ROLLS, "A", "call for rolls",
           "Ask one character, several or all to roll", calling.call_for_rolls, ROLLING),
    Action(Common.OVERRULE, "O", "overrule", "Overrule the outcome of the character's open roll",
           adjusting.overrule, ROLLING),
    Action(Common.LOOSE_DICE, "b", "loose dice", "Roll loose dice, such as 2d6+1 or 1d20 secret",
           rolling.loose_dice, ROLLING),
]
_AMEND: Action[GmController] = Action(
    Common.AMEND, "e", "amend", "Overrule the character's roll, or give it a modifier",
    adjusting.amend, ROLLING, "always")
_DIFFICULTY: list[Action[GmController]] = [
    Action(Common.MORE, "right", "harder", "Next difficulty", terms.harder, ROLLING),
    Action(Common.LESS, "left", "easier", "Previous difficulty", terms.easier, ROLLING),
    Action(Common.ONE_HARDER, "+ =", "+1", "Raise the difficulty by 1", terms.one_harder, ROLLING),
    Action(Common.ONE_EASIER, "-", "-1", "Lower the difficulty by 1", terms.one_easier, ROLLING),
    Action(Common.SET_DIFFICULTY, "v", "difficulty", "Type a difficulty",
           terms.ask_difficulty, ROLLING),
]
_GM_REST: list[Action[GmController]] = [
    Action(Common.UNDO, "u", "undo", "Undo the last action", notes.undo, LOG, "always"),
    Action(Common.REDO, "U", "redo", "Redo what was undone", notes.redo, LOG),
    Action(Common.CORRECT_ENTRY, "E", "correct", "Change, reword or take out a recent entry",
           correcting.latest_entries, LOG),
    Action(Common.NOTE, "n", "note", "Write a note", notes.note, LOG, "if_room"),
    Action(Common.SECRET, "N", "secret", "Write a secret note", notes.secret, LOG),
    Action(Common.WHISPER, "W", "whisper", "Whisper with a player who has a seat",
           whispers.whispers, LOG),
    Action(Common.NEW_CHARACTER, "P", "new character", "Make a character",
           playbooks.choose_or_make, CAST),
    Action(Common.PARTY, "p", "party", "Party menu: edit, bench, death, remove, allies and groups",
           party.party, CAST, "if_room"),
    Action(Common.SAVE_READY_MADE, "", "ready-made", "Save the character as a ready-made one",
           ready_made.save_selected, CAST),
    Action(Common.SHEET, "i", "sheet", "Open the character's sheet", party.sheet, CAST),
    Action(Common.LEVEL_UP, "g", "level up", "Level up", advancement.level_up, CAST),
    Action(Common.GEAR, "$", "gear", "Money and gear: give, buy, pass, share out, spend, use, loot",
           gear.gear, CAST),
    Action(Common.ADVERSARIES, "a", "foes", "Adversary menu: add, prepare, bring in, edit, defeat",
           foes.adversaries, CAST, "if_room"),
    Action(Common.BESTIARY, "B", "bestiary", "Open the bestiary", foes.bestiary, CAST),
    Action(Common.STORY, "o", "story", "Story menu: start or end a scene, session or act",
           story.story, STORY, "if_room"),
    Action(Common.SAY, "'", "narrate", "Narrate, on every screen", speech.say, STORY),
    Action(Common.SAY_AS, '"', "say as", "Speak as someone, on every screen", speech.say_as, STORY),
    Action(Common.READ_ALOUD, "", "read aloud", "Read the planned scene's words, or send them",
           speech.read_aloud, STORY),
    Action(Common.RECAP, "y", "recap", "Read or edit the recap", story.recap, STORY),
    Action(Common.COPY_RECAP, "Y", "copy recap", "Copy the recap to the clipboard",
           story.copy_recap, STORY),
    Action(Common.CLOCKS, "w", "clocks", "Clocks and tracks of your own: step, add, hide, remove",
           clocks.clocks, STORY),
    Action(Common.FOLLOW_CUE, "enter", "go on", "Do what the table is waiting for",
           cues.follow_cue, STORY),
    Action(Common.NEW_CARD, "J", "new card", "Jot a new card, also from a name in a note",
           new_card.from_notes, NOTEBOOK),
    Action(Common.PICTURES, "#", "picture", "Show the players a picture, or take it away",
           showing.pictures, NOTEBOOK),
    Action(Common.IMPROVISE, "!", "improvise", "Improvise: a name, a spark, the oracle, a draw",
           improvising.improvise, NOTEBOOK),
    Action(Common.PLAN_SCENE, "", "plan", "Plan a scene", plans.new_plan, NOTEBOOK),
    Action(Common.PLANNED_SCENES, "", "planned", "Start a planned scene",
           plans.planned_scenes, NOTEBOOK),
    Action(Common.BRIEFING, "", "briefing", "Your briefing: last time, open threads, plans",
           story.briefing, NOTEBOOK),
    Action(Common.LINK_VAULT, "", "vault", "Link an Obsidian vault, or a folder of Markdown",
           vault.link_vault, NOTEBOOK),
    Action(Common.RESTORE_CARD, "", "trash", "Restore a card from the trash",
           upkeep.trash, NOTEBOOK),
    Action(Common.PROMPT, ":", "command", "Type a table command", notes.prompt, APP, "always"),
    Action(Common.REFERENCE, "R", "rules", "Search the rules", reference.rules_reference, APP),
    Action(Common.LOCK_ROLLING, "", "lock", "Lock or unlock rolling from the players' seats",
           requests.lock_rolling, APP),
    Action(Common.HOUSE_RULES, "H", "setting",
           "The setting and house rules: tracks, money, groups, moves, ready-made characters",
           setting.setting, APP),
    Action(Common.IMPORT_FILES, "", "import", "Import Markdown or TOML files",
           files.import_files, APP),
    Action(Common.EXPORT_FILES, "", "export", "Export the campaign as Markdown",
           files.export_files, APP),
    Action(Common.CHRONICLE, "", "chronicle", "Write the chronicle, a page to send to the players",
           files.chronicle, APP),
    Action(Common.ADVENTURE_NOTES, "", "adventure", "Read the adventure's imported notes",
           reference.adventure_notes, APP),
]
# fmt: on


def _setting_terms(rolls: GameRolls) -> Iterator[Action[GmController]]:
    """The keys for the terms that a game's roll has. The arrows go to a difficulty first."""
    damage = rolls.attacks.word.capitalize() if rolls.attacks else ""
    if rolls.difficulty:
        yield from _DIFFICULTY
    elif damage:
        for name, key, how, change in (
            (Common.MORE, "right", "more", terms.more_damage),
            (Common.LESS, "left", "less", terms.less_damage),
        ):
            amount = f"{how} {damage}"
            yield Action(name, key, amount, f"The attack deals {amount}", change, ROLLING)
    has = {"difficulty": rolls.difficulty, "target": rolls.has_targets, damage: damage}
    declared = listing([*(term for term in has if has[term]), "stakes"])
    about = f"Declare the {declared} to the players' seats"
    yield Action(Common.CALL, "D", "declare", about, calling.declare, ROLLING)


def gm_actions(plugin: GamePlugin) -> list[Action[GmController]]:
    """A game's own action replaces the shared one of the same name."""
    actions = [*_GM_ROLLING, _AMEND, *_setting_terms(plugin.game.rolls)]
    actions += plugin.choices.gm_actions
    by_name = {action.name: action for action in actions}
    return [*by_name.values(), *_GM_REST]
