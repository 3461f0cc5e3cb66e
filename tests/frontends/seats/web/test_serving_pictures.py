"""Over real HTTP: who can fetch a picture, until when, and what comes with it."""

import io

import pytest
from PIL import Image

from apocrypha_tui.features.pictures.files.copies import PUBLISHED
from tests.frontends.seats.hosting.serving import Served
from tests.frontends.seats.web.drawings import REVEAL, SECRETS, add_person, draw
from tests.frontends.tui.pilot import table_with
from tests.support import APRPG_PARTY


@pytest.fixture
def table(serve):
    return serve("aprpg")


@pytest.fixture
def phone(table):
    return table.browse("Dell")


def fetch(table, picture, token):
    return table.get(f"/pictures/{picture}", headers={"Authorization": f"Bearer {token}"})


def copies(table):
    return [path.name for path in (table.controller.campaign.folder.path / PUBLISHED).iterdir()]


def show(table):
    table.do(f"picture show {draw(table, 'map')} -- The marsh")
    return copies(table)[0]


def test_every_kind_of_seat_gets_a_shown_picture_and_nothing_may_keep_it(table):
    picture = show(table)
    for place in ("Dell", None, "newcomer", "tv"):
        client = table.browse(place)
        shown = {"id": picture, "width": 800, "height": 600, "caption": "The marsh"}
        assert client.parts["picture"] == shown
        response = fetch(table, picture, client.token)
        image = Image.open(io.BytesIO(response.content_bytes))
        assert image.size == (800, 600)
        assert response.headers["Content-Type"] == image.get_format_mimetype()
        assert response.headers["Cache-Control"] == "private, no-store"
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.headers["Cross-Origin-Resource-Policy"] == "same-origin"


def test_only_a_seats_token_in_the_header_opens_a_picture(table, phone):
    picture = show(table)
    refused = [
        table.get(f"/pictures/{picture}"),
        table.get(f"/pictures/{picture}?token={phone.token}"),
        *(fetch(table, picture, token) for token in ("", "é", table.code("Dell"))),
        table.get("/pictures/unknown.png"),
    ]
    assert {(each.status, each.content_bytes) for each in refused} == {
        (403, b"Only a seat may see pictures.")
    }


@pytest.mark.parametrize("how", ["removed", "taken"])
def test_a_phone_that_has_lost_its_seat_gets_no_picture(table, phone, how):
    picture = show(table)
    assert fetch(table, picture, phone.token).status == 200
    table.remove("Dell") if how == "removed" else table.browse("Dell")
    assert fetch(table, picture, phone.token).status == 403


def test_a_picture_that_was_not_shown_cannot_be_fetched_by_any_name(table, phone):
    picture, file = show(table), draw(table, "secret", "red")
    names = [file, f"..%2Fnotebook%2Fattachments%2F{file}", "..%2Fcampaign.toml", "", "%00"]
    names += [picture.upper(), f"{picture}/", picture.partition(".")[0]]
    assert {fetch(table, name, phone.token).status for name in names} == {404}


def test_a_card_that_is_revealed_without_its_pictures_names_none(table, phone):
    add_person(table)
    table.do(REVEAL, "undo", 'card reveal Vex as "The Stranger"')
    assert fetch(table, copies(table)[0], phone.token).status == 404
    assert copies(table)[0] not in table.browse("Kit").text


@pytest.mark.parametrize(
    ("publish", "withdraw"),
    [
        (REVEAL, "card hide Vex"),
        (REVEAL, "card remove Vex"),
        (REVEAL, "undo"),
        ("picture show Vex -- A face", "picture withdraw"),
        (REVEAL, "retract {n}"),
        ("picture show Vex", "undo"),
        ("picture show Vex", "retract {n}"),
        ("picture show Vex", "card remove Vex"),
        ("pc picture Kit traitors-lair-face.jpg", "undo"),
    ],
)
def test_a_withdrawn_picture_is_as_one_that_never_was(table, phone, publish, withdraw):
    add_person(table)
    table.do(publish)
    [picture] = copies(table)
    assert picture in phone.catch_up().text
    assert fetch(table, picture, phone.token).status == 200
    table.do(withdraw.format(n=table.entries[-1].n))
    gone, never = (fetch(table, each, phone.token) for each in (picture, f"{'0' * 32}.png"))
    assert (gone.status, gone.content_bytes) == (404, never.content_bytes)
    assert picture not in table.browse("Kit").text + table.browse("tv").text


def test_a_picture_that_is_taken_off_the_screens_stays_in_the_gallery(table, phone):
    picture = show(table)
    assert phone.catch_up().parts["picture"]
    table.do("picture hide")
    parts = phone.catch_up().parts
    assert (parts["picture"], [each["id"] for each in parts["gallery"]]) == (None, [picture])
    assert fetch(table, picture, phone.token).status == 200


def test_one_campaigns_seat_gets_no_picture_of_another(table, phone, library):
    picture = show(table)
    with Served(library, launcher=table_with(library, "aprpg", APRPG_PARTY, "Other")) as other:
        stranger = other.browse("Dell")
        assert fetch(table, picture, stranger.token).status == 403
        assert fetch(other, picture, stranger.token).status == 404
        assert fetch(other, picture, phone.token).status == 403


def test_a_copy_that_was_replaced_on_the_disk_is_not_served(table, phone):
    picture = show(table)
    (table.controller.campaign.folder.path / PUBLISHED / picture).write_text("<script>")
    assert fetch(table, picture, phone.token).status == 404


def test_no_path_file_name_or_metadata_reaches_a_page(table, phone):
    tv = table.browse("tv")
    add_person(table)
    table.do(REVEAL, "say as Vex -- Two coins.", f"pc picture Dell {draw(table, 'own', 'green')}")
    show(table)
    phone.catch_up().tap("card", name="The Stranger", kind="person").tap("act", action="sheet")
    phone.send({"do": "log", "words": "a"}).tap("act", action="recap")
    sent = (phone.catch_up().text + tv.catch_up().text).encode()
    assert len(copies(table)) == 3
    for picture in copies(table):
        assert picture in phone.text
        response = fetch(table, picture, phone.token)
        assert not Image.open(io.BytesIO(response.content_bytes)).getexif()
        sent += response.content_bytes + repr(response.raw_headers).encode()
    folder = str(table.controller.campaign.folder.path)
    assert [secret for secret in (*SECRETS, folder) if secret.encode() in sent] == []


def test_the_gallery_is_sent_a_few_at_a_time_and_can_be_searched(table, phone):
    for number in range(8):
        table.do(f"picture show {draw(table, number, size=(40 + number, 30))} -- Room {number}")

    def captions():
        return [each["caption"][-1] for each in phone.catch_up().parts["gallery"]]

    assert (captions(), phone.parts["more_pictures"]) == ([*"765432"], True)
    phone.send({"do": "pictures", "length": 20})
    assert (captions(), phone.parts["more_pictures"]) == ([*"76543210"], False)
    phone.send({"do": "pictures", "words": "room 1"})
    assert captions() == ["1"]
