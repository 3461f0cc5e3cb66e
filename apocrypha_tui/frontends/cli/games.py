"""`games` and `setting`: files of games and settings."""

from argparse import Namespace
from pathlib import Path

from apocrypha_tui.core.text import one_line, shorten
from apocrypha_tui.frontends.cli.handler import Games
from apocrypha_tui.frontends.cli.output import print_json
from apocrypha_tui.storage.campaign_library import CampaignLibrary
from apocrypha_tui.storage.settings.shelf import Listed, Playable
from apocrypha_tui.storage.unsynced_folders import APP


def games(options: Namespace, games: Games) -> None:
    shelf = CampaignLibrary(games, options.data_dir).shelf
    if options.check is not None:
        playable = shelf.load(path := Path(options.check))
        _tell(options, playable, path, f"{playable.name} can be played.")
    elif options.add is not None:
        playable, copy, replaced = shelf.add(path := Path(options.add).expanduser())
        said = [f'Installed {playable.name} as "{copy.stem}", in {copy.parent}']
        said += [f"The file that had that id is now {replaced}"] if replaced else []
        said.append(f'Play it with: {APP} new NAME --system "{copy.stem}"')
        _tell(options, playable, path, *said)
    elif options.json:
        print_json(
            [{**each._asdict(), "path": each.path and str(each.path)} for each in shelf.listed()]
        )
    else:
        listed = shelf.listed()
        width = max(len(each.id) for each in listed)
        for each in listed:
            print(f"{each.id:<{width}}  {each.name}{_remark(each)}")
            if each.about:
                print(f"{'':<{width}}    {shorten(each.about, max(74 - width, 40))}")


def _remark(listed: Listed) -> str:
    remarks = [f"a setting for {shorten(listed.extends)}"] if listed.extends else []
    remarks += ["installed"] if listed.origin == "installed" else []
    return f" ({', '.join(remarks)})" if remarks else ""


def _tell(options: Namespace, playable: Playable, path: Path, *said: str) -> None:
    if options.json:
        print_json({"name": playable.name, "report": playable.report(path)})
    else:
        print(*playable.report(path), *map(one_line, said), sep="\n")


def setting(options: Namespace, games: Games) -> None:
    from apocrypha_tui.exchange.setting_file import write_setting

    folder = CampaignLibrary(games, options.data_dir).find(options.campaign)
    for line in write_setting(folder, Path(options.file), force=options.force):
        print(line.text)
