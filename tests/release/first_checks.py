"""What must hold of the first release's site once it is upgraded. See making/first.py."""

import re
from datetime import timedelta

from django.conf import settings
from django.core.management import call_command

from games.models import GameResult, Status, Table
from tests.release import fixture
from tests.release.checks import Checks
from tests.support.mail import MailServer

# Columns that a migration may work out again. Each needs a check of what it then holds.
REWRITTEN = {"games.Table": {"due_at"}}

site = Checks(fixture.FIRST, REWRITTEN)
SHOWN, PEOPLE, TABLES = site.shown, site.people, site.tables
FORMER = "A former player"

# Name, seat, total, best round, rounds won, and which of "credited", "won" and "left" hold.
RESULTS = {
    # In the first seat Leaver made 6 moves, a bot 9, and Newcomer 9: the later holder has the tie.
    "changed hands": [
        ("Leaver", 0, 37, 0, 1, "left"),
        ("Newcomer", 0, 37, 12, 0, "credited won"),
        ("Host", 1, 53, 0, 1, "credited"),
        ("Guest", 2, 37, 0, 2, "credited won"),
    ],
    "winner deleted": [
        (FORMER, 0, 11, 0, 1, "credited won"),
        ("Host", 1, 16, 0, 1, "credited"),
        ("Teapot", 2, 33, 7, 0, "credited"),
    ],
    "castelino finished": [
        ("Host", 0, 23, 10, 0, "credited"),
        ("Guest", 1, 21, 10, 0, "credited"),
        ("North", 2, 0, 0, 2, "credited won"),
    ],
    # A stand-in made 25 of North's 49 moves.
    "hand-and-foot finished": [
        ("Host", 0, 5470, 2940, 2, "credited won"),
        ("Guest", 1, 3035, 2065, 0, "credited"),
        ("North", 2, 5470, 2940, 2, "credited won"),
        ("Бабушка", 3, 3035, 2065, 0, "credited"),
    ],
}

# Who held each seat as each finished round ended.
ROUNDS = {
    "changed hands": ["Leaver Host Guest", "Teapot Host Guest", *["Newcomer Host Guest"] * 2],
    "winner deleted": [f"{FORMER} Host Teapot"] * 2,
    "vacated": ["Host Leaver North"],
    "stand-in": ["Host Guest North"],
}


def each_result_is_its_players():
    for name, table in TABLES.items():
        found = [_summary(it) for it in GameResult.objects.filter(table=table["id"])]
        expected = RESULTS[name] if table["status"] == Status.FINISHED else []
        assert found == expected, f"{name}: {found}"


def _summary(result):
    marks = " ".join(mark for mark in ("credited", "won", "left") if getattr(result, mark))
    return result.name, result.position, result.total, result.best_round, result.rounds_won, marks


def each_round_names_who_played_it():
    for name, rounds in ROUNDS.items():
        record = site.get("Host", f"/tables/{TABLES[name]['id']}/record/").json()
        found = [" ".join(it.get("seats", record["seats"])) for it in record["rounds"]]
        assert found == rounds, f"{name}: {found}"


def the_review_names_who_won_the_round():
    for name, winner, successor in [
        ("changed hands", "Leaver", "Newcomer"),
        ("winner deleted", FORMER, "Biscuit"),
    ]:
        text = site.text("Host", f"/tables/{TABLES[name]['id']}/rounds/0/?move=9999")
        assert winner in text, name
        assert successor not in text, name


def those_who_left_keep_their_games():
    path = f"/tables/{TABLES['changed hands']['id']}/"
    assert "Leaver" in site.text("Host", f"{path}scores/")
    profile = site.text("Leaver", f"/players/{PEOPLE['Leaver']['id']}/")
    assert re.search(r"\bleft\b", profile, re.IGNORECASE), profile
    assert "Guest" in profile  # They met at no other table.


def what_people_wrote_is_shown():
    talkative = TABLES["hand-and-foot mid-turn"]
    chat = site.text("Host", f"/tables/{talkative['id']}/chat/")
    assert [line in chat for line in talkative["chat"]] == [True] * 3

    for saved in SHOWN["saved_rules"]:
        assert saved["name"] in site.text("Host", f"/tables/new/?game={saved['game']}")

    [report] = SHOWN["reports"]
    page = site.text("Admin", f"/admin/moderation/report/{report['id']}/change/")
    assert report["complaint"] in page
    assert report["message_text"] in page


def work_is_due_at_running_tables_alone():
    """A turn that the release had already announced gets a reminder after a day."""
    for table in Table.objects.all():
        assert bool(table.due_at) == (table.status == Status.PLAYING and not table.paused), table
    announced = Table.objects.get(pk=TABLES["castelino mid-turn"]["id"])
    assert announced.due_at == announced.turn_since + timedelta(days=1)


def the_queued_mail_goes_out(server):
    settings.CLOCK.shift(timedelta(minutes=5))
    arrived = server.collect()
    [letter] = SHOWN["letters"]
    assert {message["To"] for message in arrived} == {letter["recipient"]}
    assert letter["subject"] in [message["Subject"] for message in arrived]
    assert any("It is your turn in Hand and Foot" in it.get_content() for it in arrived)


def the_copy_is_whole():
    """For the ways that only carry rows to a database whose pages another test reads."""
    site.every_row_is_kept()
    each_result_is_its_players()
    assert "Host" in site.text("Host", "/accounts/")
    call_command("audit")


def all_is_there():
    site.every_row_is_kept()
    site.everyone_is_signed_in_and_sees_the_same_cards()
    site.every_score_is_whole()
    what_people_wrote_is_shown()
    work_is_due_at_running_tables_alone()
    each_result_is_its_players()
    each_round_names_who_played_it()
    the_review_names_who_won_the_round()
    those_who_left_keep_their_games()
    call_command("audit")


def life_goes_on():
    server = MailServer()
    server.port = settings.EMAIL_PORT
    server.start()
    try:
        the_queued_mail_goes_out(server)
    finally:
        server.stop()
    site.a_password_still_signs_in()
    site.a_turn_begun_before_goes_on("hand-and-foot mid-turn", "Guest")
    site.a_turn_begun_before_goes_on("castelino mid-turn", "Бабушка")
    for name in site.unfinished():
        site.plays_to_its_end(name)
    call_command("audit")
