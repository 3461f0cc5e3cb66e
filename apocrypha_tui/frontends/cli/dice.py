"""`odds` and `dice`, which need no campaign."""

from argparse import Namespace

from apocrypha_tui.features.rolls.rules.dice import DiceRequest
from apocrypha_tui.frontends.cli.handler import Games
from apocrypha_tui.frontends.cli.output import print_json
from apocrypha_tui.storage.campaign import make_die
from apocrypha_tui.storage.campaign_library import CampaignLibrary


def odds(options: Namespace, games: Games) -> None:
    playable = CampaignLibrary(games, options.data_dir).shelf.load(options.system)
    rules = playable.rules
    game = games[playable.system].game.under(rules)
    chances = game.odds(rules, options.mod, options.vs)
    if options.json:
        print_json({"outcomes": {outcome: str(chance) for outcome, chance in chances.items()}})
        return
    for label, chance in game.rolls.odds_by_label(chances).items():
        print(f"{label:<18} {chance!s:>7} {float(chance):>7.1%}")


def dice(options: Namespace, games: Games) -> None:
    request = DiceRequest.read(" ".join(options.dice))
    throw = request.throw(make_die(options.seed))
    outcome = next(
        filter(None, (games[system].game.rolls.name_throw(throw) for system in games)), None
    )
    if options.json:
        print_json(throw.described(outcome))
    else:
        print(f"{throw} ({outcome})" if outcome else throw)
