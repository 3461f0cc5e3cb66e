"""`config.toml`."""

import pytest

from apocrypha_tui.core.refusal import Refusal
from apocrypha_tui.frontends.tui.settings import gm_keymap, load_config
from apocrypha_tui.storage.settings.config import Config, config_path, remember_theme
from apocrypha_tui.wiring import GAMES


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "config.toml").write_bytes(text.encode())
        return load_config(tmp_path / "config.toml", GAMES)

    return load


def test_no_file_and_an_empty_file_are_the_usual_settings(tmp_path, load):
    assert load_config(tmp_path / "missing.toml", GAMES) == load("") == Config()


@pytest.mark.parametrize(
    "text",
    [
        'theme = "light"\nascii = true\n[keys]\nreal_dice = "f5"',
        '\ufeffTheme = " Light"\r\nASCII = true\r\n\r\n[Keys]\r\n"Real Dice" = ["f5"]\r\n',
        "theme='LIGHT'\nascii=true\nkeys.real-dice='f5'",
    ],
)
def test_a_file_as_people_type_it_reads_like_a_clean_one(load, text):
    assert load(text) == Config("light", True, {"real_dice": ("f5",)})


@pytest.mark.parametrize(
    ("typed", "key"),
    [("Space", " "), ("Ctrl-R", "ctrl+r"), ("ctrl + r", "ctrl+r"), ("Backspace", "backspace")],
)
def test_a_rebound_action_answers_to_its_new_key_alone(load, typed, key):
    keys = gm_keymap(GAMES["apocrypha"], load(f'keys.roll = "{typed}"').keys)
    assert keys.by_key[key] == "roll"
    assert "r" not in keys.by_key


def test_two_actions_can_swap_keys_or_give_one_up(load):
    config = load('[keys]\nroll = "u"\nundo = "r"\nnote = []\nredo = "n"')
    keys = gm_keymap(GAMES["aprpg"], config.keys)
    assert [keys.by_key[key] for key in "urn"] == ["roll", "undo", "redo"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('them = "light"', 'no key "them". Did you mean "theme"'),
        ('[keys]\nrol = "f5"', 'no key "keys.rol". Did you mean "keys.roll"'),
        ('[keys]\ntheme = "light"', 'no key "keys.theme"'),
        ('theme = "blue"', "dark, light or terminal"),
        ("theme = light", "line 1.*not valid TOML"),
        ('ascii = "yes"', "true or false"),
        ("keys.roll = 5", "a key in quotes"),
        ('keys.roll = "u"\nkeys.undo = "u"', '"u" is the key of both roll and undo'),
        ('keys.roll = "l"\nkeys.luck = "l"', '"l" is the key of both roll and luck'),
        ('keys.roll = "3"', "choose a character"),
        ('keys.roll = "ctrl+enter"', "survives"),
        ('keys.roll = ""', "one character"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_with_the_file_and_the_reason(load, text, reason):
    with pytest.raises(Refusal, match=rf"config\.toml.*{reason}"):
        load(text)


def configure(text):
    config_path().parent.mkdir(parents=True, exist_ok=True)
    config_path().write_text(text, "utf-8")


def theme():
    return load_config(config_path(), GAMES).theme


def test_a_theme_chosen_in_the_app_is_remembered_without_a_config_file():
    remember_theme("light")
    assert (theme(), config_path().exists()) == ("light", False)


def test_a_remembered_theme_holds_until_the_configured_one_is_changed():
    configure('theme = "light" # mine')
    remember_theme("terminal")
    assert (theme(), config_path().read_text("utf-8")) == ("terminal", 'theme = "light" # mine')
    configure('theme = "light"\nascii = true')
    assert theme() == "terminal"
    for name in ("dark", "light"):
        configure(f'theme = "{name}"')
        assert theme() == name


def test_a_remembered_theme_that_does_not_exist_is_passed_over():
    remember_theme("blue")
    assert theme() == "dark"


def test_a_theme_that_cannot_be_remembered_does_no_harm(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr("platformdirs.user_state_path", lambda *_, **__: tmp_path / "file")
    remember_theme("light")
    assert theme() == "dark"
