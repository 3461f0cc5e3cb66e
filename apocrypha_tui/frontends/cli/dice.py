"""`odds` and `dice`, which need no campaign."""

from argparse import Namespace

from apocrypha_tui.frontends.cli.output import print_json
from apocrypha_tui.engine.dice import DiceRequest
from apocrypha_tui.games import SYSTEMS, load_game
from apocrypha_tui.storage.campaign import make_die
from apocrypha_tui.storage.packs import load_pack


def odds(options: Namespace) -> None:
    game = load_game(options.system)
    rules = game.rules_type.model_validate(load_pack(game.id))
    chances = game.odds(rules, options.mod, options.vs)
    if options.json:
        print_json({"outcomes": {outcome: str(chance) for outcome, chance in chances.items()}})
        return
    rows = {game.outcomes[outcome].label.capitalize(): p for outcome, p in chances.items()}
    for label, chance in {**rows, "Any success": game.success(chances)}.items():
        print(f"{label:<18} {chance!s:>7} {float(chance):>7.1%}")


def dice(options: Namespace) -> None:
    request = DiceRequest.read(" ".join(options.dice))
    throw = request.throw(make_die(options.seed))
    outcome = next(filter(None, (load_game(s).name_throw(throw) for s in SYSTEMS)), None)
    if not options.json:
        print(f"{throw} ({outcome})" if outcome else throw)
        return
    groups = zip(request.groups, throw.faces, strict=True)
    print_json(
        {
            "groups": [{**group.model_dump(), "faces": faces} for group, faces in groups],
            "modifier": request.modifier,
            "total": throw.total,
            "threshold": request.threshold,
            "met": throw.met,
            "outcome": outcome,
        }
    )
