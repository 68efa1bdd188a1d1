from urllib.parse import urlsplit

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import send_mail
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.services import addresses
from config import mail as mail_settings
from notifications.models import Call, Letter
from notifications.services import choices
from tests.accounts.helpers import device_of
from tests.notifications.helpers import HOME, call, let_time_pass
from tests.support.mail import confirm_address, link_in


def test_a_call_is_mailed_with_its_link(reader, mail_server, settings):
    settings.SITE_URL = "https://cards.example"

    call(reader, body="O'Neil & Бабушка are <waiting>.")

    [mail] = mail_server.collect()
    assert (mail["To"], mail["Subject"]) == (HOME, "Kitchen Table: Your turn")
    assert mail.get_content_type() == "text/plain"
    assert "O'Neil & Бабушка are <waiting>." in mail.get_content()
    assert link_in(mail) == "https://cards.example/tables/7/"


def test_a_title_cannot_add_a_header(reader, mail_server):
    call(reader, title="Your turn\r\nBcc: outsider@example.com")

    [mail] = mail_server.collect()
    assert mail["Subject"] == "Kitchen Table: Your turn Bcc: outsider@example.com"
    assert mail["Bcc"] is None


def test_mail_goes_only_to_a_confirmed_address(reader, mail_server):
    call(reader)
    addresses.change(user=reader, email="other@example.com")
    call(reader, topic="south")

    [of_the_change] = mail_server.collect()
    assert (of_the_change["To"], of_the_change["List-Unsubscribe"]) == (HOME, None)


def test_one_click_stops_the_mail_of_one_of_a_couple(reader, guest, mail_server, settings):
    settings.SITE_URL = "https://a-rather-long-name-for-a-family-site.example"
    confirm_address(guest, HOME)
    call(reader)
    [mail] = mail_server.collect()
    link = dict(mail.raw_items())["List-Unsubscribe"].strip().strip("<>")
    program = Client(enforce_csrf_checks=True)

    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert link in mail.get_content()
    assert "Stop emails?" in program.get(urlsplit(link).path).text
    assert choices.wanted(reader, "mail")

    call(reader)
    for _ in range(2):
        done = program.post(urlsplit(link).path, {"List-Unsubscribe": "One-Click"})
        assert "Emails are stopped" in done.text
    call(reader, kind="invitation", topic="south")
    call(guest)

    assert [mail.get_content().split()[1] for mail in mail_server.collect()] == ["Guest,"]
    assert choices.wanted(reader, "push")


def test_an_altered_unsubscribe_link_does_nothing(client, reader, guest):
    signature = choices.unsubscribe_token(guest).partition(":")[2]

    for token in [f"{reader.pk}:{signature}", "junk", "%00:"]:
        assert client.post(f"/notifications/unsubscribe/{token}/").status_code == 404
    assert choices.wanted(reader, "mail")


def test_each_kind_is_switched_by_itself_on_each_channel(reader, mail_server, push_service):
    tablet = push_service.subscribe(reader)
    for _ in range(2):
        tablet.client.post("/notifications/", {"push": ["turn"], "mail": ["game_over"]})

    for kind in ["turn", "nudge", "invitation", "game_over"]:
        call(reader, kind=kind, topic=kind, title=kind)
    push_service.collect()

    assert [payload["title"] for payload in tablet.payloads] == ["turn"]
    assert [mail["Subject"] for mail in mail_server.collect()] == ["Kitchen Table: game_over"]


def test_a_site_without_mail_leaves_the_mail_choices_alone(host):
    page = device_of(host).post("/notifications/", {"push": ["turn"]}, follow=True)

    assert "does not send email" in page.text
    assert len(choices.wanted(host, "mail")) == 5


def test_choices_need_a_signed_in_player_and_a_known_kind(client, host):
    assert client.post("/notifications/").url.startswith("/accounts/login/")
    assert device_of(host).put("/notifications/").status_code == 405
    assert device_of(host).post("/notifications/", {"push": "gossip"}).context["form"].errors
    assert len(choices.wanted(host, "push")) == 5


def test_a_dead_mail_server_delays_mail_and_loses_none(reader, mail_server):
    mail_server.stop()
    call(reader)
    send_mail("A letter", "Hello", None, [HOME])
    assert mail_server.collect() == []

    mail_server.start()
    assert mail_server.collect() == []
    let_time_pass()
    assert [mail["Subject"] for mail in mail_server.collect()] == [
        "A letter",
        "Kitchen Table: Your turn",
    ]
    assert not Letter.objects.exists()


@pytest.mark.parametrize(
    ("url", "port", "secured_by"),
    [
        ("smtp+tls://me%40example.com:secret@mail.example", 587, "EMAIL_USE_TLS"),
        ("smtp+ssl://me%40example.com:secret@mail.example", 465, "EMAIL_USE_SSL"),
        ("smtps://me%40example.com:secret@mail.example:465", 465, "EMAIL_USE_SSL"),
    ],
)
def test_the_mail_servers_address_gives_its_settings(url, port, secured_by):
    server = mail_settings.mail_server(url)

    assert server["EMAIL_PORT"] == port
    assert [name for name, value in server.items() if value is True] == [secured_by]
    assert mail_settings.usual_sender(server, None) == "me@example.com"


def test_a_mail_address_with_no_host_is_refused():
    with pytest.raises(ImproperlyConfigured, match="EMAIL_URL"):
        mail_settings.mail_server("smtp://")


def test_a_test_mail_goes_at_once_or_says_why_not(db, mail_server):
    call_command("sendtestemail", HOME)
    assert [mail["To"] for mail in mail_server.received] == [HOME]

    mail_server.stop()
    with pytest.raises(CommandError, match="not sent"):
        call_command("sendtestemail", HOME)


@pytest.mark.parametrize(
    ("title", "subject"),
    [
        ("Your turn", "Kitchen Table: Your turn - Hand and Foot"),
        ("Your turn in Hand and Foot", "Kitchen Table: Your turn in Hand and Foot"),
    ],
)
def test_a_subject_names_the_site_and_the_game_once(reader, mail_server, title, subject):
    call(reader, title=title, about="Hand and Foot")

    assert [mail["Subject"] for mail in mail_server.collect()] == [subject]


def test_a_turn_is_mailed_once_though_it_is_pushed_again(reader, mail_server, push_service, tablet):
    mails = []
    for topic, turn in [("north", "4"), ("north", "4"), ("north", "5"), ("south", "4")]:
        call(reader, topic=topic, once=turn)
        push_service.collect()
        mails.append(len(mail_server.collect()))

    assert mails == [1, 0, 1, 1]
    assert len(tablet.received) == 4


def test_a_turn_whose_mail_never_left_is_still_mailed(reader, mail_server):
    call(reader, once="4")
    Call.objects.all().delete()  # As when the table is paused first.

    call(reader, once="4")

    assert len(mail_server.collect()) == 1


def test_a_turn_called_again_while_its_mail_is_leaving_is_mailed_once(reader, mail_server):
    call(reader, once="4")
    again = Call.objects.get()
    mail_server.collect()

    again.save()

    assert mail_server.collect() == []
