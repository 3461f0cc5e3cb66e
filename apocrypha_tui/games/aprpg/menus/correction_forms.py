"""The forms in which entries of the log are corrected."""

from apocrypha_tui.core.command import Command
from apocrypha_tui.core.ids import CharacterId, FoeId
from apocrypha_tui.core.model import replace
from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.features.table.menus.game_choices import CorrectionForm
from apocrypha_tui.games.aprpg.menus.picking import Picker
from apocrypha_tui.games.aprpg.rules.pack import AprpgRules
from apocrypha_tui.games.aprpg.rules.state import AprpgTable
from apocrypha_tui.games.aprpg.rules.tracks import MOST_MARKED, Heal, TrackCommand
from apocrypha_tui.games.aprpg.rules.wounds import WORST_SEVERITY, DealHarm, GiveCondition, Strike
from apocrypha_tui.ui.fields import NO_YES, Answers, Field


def correction_form(rules: AprpgRules, then: AprpgTable, command: Command) -> CorrectionForm | None:
    match command:
        case TrackCommand():
            return _track(rules, then, command)
        case GiveCondition():
            return _condition(then, command)
        case Strike():
            return _strike(then, command)
    return None


def _party(then: AprpgTable) -> dict[CharacterId, str]:
    return {who.id: who.name for who in then.characters if who.status == "active"}


def _enemies(then: AprpgTable) -> dict[FoeId, str]:
    return {foe.id: foe.name for foe in then.foes if foe.status == "in_play"}


def _track(rules: AprpgRules, then: AprpgTable, old: TrackCommand) -> CorrectionForm:
    """One character can be changed for another. Of several, each is in or out."""
    track = rules.harm.name if isinstance(old, DealHarm | Heal) else rules.stress.name
    amount, text = Field(track, str(old.amount), "How much?"), Field("Text", old.text)
    one = Picker("Who", _party(then), old.who)
    several = {
        who: Field(name, NO_YES[who in (old.who, *old.others)], options=NO_YES)
        for who, name in _party(then).items()
    }

    def build(answers: Answers) -> TrackCommand:
        named = [who for who, field in several.items() if answers.yes(field)]
        if not old.others:
            named = [one.required(answers)]
        if not named:
            raise Refusal("Say yes for someone, or else retract the entry.")
        number = answers.number(amount, f"the {track}", 1, MOST_MARKED)
        return replace(old, who=named[0], others=(*named[1:],), amount=number, text=answers[text])

    return CorrectionForm([*(several.values() if old.others else [one.field]), amount, text], build)


def _condition(then: AprpgTable, old: GiveCondition) -> CorrectionForm:
    who, name = Picker("Who", _party(then), old.who), Field("Condition", old.name)
    kind = Field("Kind", old.kind, options=("physical", "mental"))
    severity, text = Field("Severity", str(old.severity)), Field("Text", old.text)
    wounded = {wound.who for wound in then.open_wounds if not wound.cancelled}
    joins = Field(
        "Part of the wound",
        NO_YES[bool(old.joins)],
        "Does it belong to the wound before it?",
        NO_YES,
        when=lambda answers: who.chosen(answers) in wounded,
    )

    def build(answers: Answers) -> GiveCondition:
        return GiveCondition(
            who=who.required(answers),
            name=answers.required(name, "the Condition"),
            kind="mental" if answers[kind] == "mental" else "physical",
            severity=answers.number(severity, "the severity", 1, WORST_SEVERITY),
            joins=answers.yes(joins),
            text=answers[text],
        )

    return CorrectionForm([who.field, name, kind, severity, joins, text], build)


def _strike(then: AprpgTable, old: Strike) -> CorrectionForm:
    who, foe = Picker("Who", _party(then), old.who), Picker("Struck by", _enemies(then), old.foe)
    text = Field("Text", old.text)

    def build(answers: Answers) -> Strike:
        return Strike(who=who.required(answers), foe=foe.required(answers), text=answers[text])

    return CorrectionForm([who.field, foe.field, text], build)
