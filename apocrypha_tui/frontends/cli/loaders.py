"""For each command, a function that imports its handler, so that a run loads only what it uses."""

from apocrypha_tui.frontends.cli.handler import Handler


def play() -> Handler:
    from apocrypha_tui.frontends.cli.play import play

    return play


def demo() -> Handler:
    from apocrypha_tui.frontends.cli.play import demo

    return demo


def watch() -> Handler:
    from apocrypha_tui.frontends.cli.watch import watch

    return watch


def new() -> Handler:
    from apocrypha_tui.frontends.cli.campaigns import new

    return new


def list_all() -> Handler:
    from apocrypha_tui.frontends.cli.campaigns import list_all

    return list_all


def locate() -> Handler:
    from apocrypha_tui.frontends.cli.campaigns import locate

    return locate


def rename() -> Handler:
    from apocrypha_tui.frontends.cli.campaigns import rename

    return rename


def delete() -> Handler:
    from apocrypha_tui.frontends.cli.campaigns import delete

    return delete


def house_rules() -> Handler:
    from apocrypha_tui.frontends.cli.campaigns import house_rules

    return house_rules


def check() -> Handler:
    from apocrypha_tui.frontends.cli.check import check

    return check


def run() -> Handler:
    from apocrypha_tui.frontends.cli.script import run

    return run


def mcp() -> Handler:
    from apocrypha_tui.frontends.cli.assistant import mcp

    return mcp


def show() -> Handler:
    from apocrypha_tui.frontends.cli.reading import show

    return show


def log() -> Handler:
    from apocrypha_tui.frontends.cli.reading import log

    return log


def recap() -> Handler:
    from apocrypha_tui.frontends.cli.reading import recap

    return recap


def notebook() -> Handler:
    from apocrypha_tui.frontends.cli.notebook import notebook

    return notebook


def brief() -> Handler:
    from apocrypha_tui.frontends.cli.brief import brief

    return brief


def odds() -> Handler:
    from apocrypha_tui.frontends.cli.dice import odds

    return odds


def dice() -> Handler:
    from apocrypha_tui.frontends.cli.dice import dice

    return dice


def import_files() -> Handler:
    from apocrypha_tui.frontends.cli.exchange import import_files

    return import_files


def export_files() -> Handler:
    from apocrypha_tui.frontends.cli.exchange import export_files

    return export_files


def chronicle() -> Handler:
    from apocrypha_tui.frontends.cli.chronicle import chronicle

    return chronicle
