"""Joining by browser, going away and coming back."""


def test_a_phone_joins_with_its_code_and_rolls(table):
    mira = table.browse("Mira").tap("act", action="roll")
    assert table.entries[-1].by == "Mira Voss" and "Smuggler" in mira.text
    assert table.get("/").status == 200


def test_after_a_restart_a_phone_comes_back_to_the_same_port_with_no_code(table):
    mira, url = table.browse("Mira"), table.url
    table.restart()
    assert mira.ending["retry"] and table.url == url
    table.browse(token=mira.token).tap("act", action="roll")
    assert table.entries[-1].by == "Mira Voss"
