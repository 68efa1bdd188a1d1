"""Starting a club, its settings and its tables, and what the rest of the site sees of them."""

import pytest

from clubs.models import Club, ClubGame
from core.errors import Refused
from games.catalogue import GAMES
from games.models import Table
from games.services import rematches, saved_rules, tables
from moderation.models import Action, Report
from tests.games.views.pages import client_of, read, url, words
from tests.support.clubs import club_of, club_table
from tests.support.markup import parsed
from tests.support.staff import list_of, make_moderator, notes, page_of, press
from tests.support.tables import play_game

CALL = "https://meet.example.org/tuesday"
SETTINGS = {"name": "Tuesdays", "time_zone": "America/Chicago"}


def quick_club(*people):
    club = club_of(*people)
    club.rules = {"castelino": {"name": "One round", "options": {"rounds": 1}}}
    club.save()
    return club


def test_a_double_tap_starts_one_club_in_its_organisers_zone(host):
    client = client_of(host)
    client.cookies["zone"] = "Europe/Dublin"
    key = parsed(client.get(url("clubs")).text).select_one("[name=key]")["value"]

    for _ in range(2):
        client.post(url("clubs"), {"name": "  Sunday   family ", "key": key})

    club = Club.objects.get()
    assert (club.name, club.time_zone) == ("Sunday family", "Europe/Dublin")
    assert parsed(client.get("/").text).find("a", href=club.get_absolute_url())


def test_any_member_opens_one_table_by_the_clubs_rules_and_the_others_see_it(host, guest):
    club = club_of(host, guest)
    saved = saved_rules.save(user=host, game="castelino", name="Ours", options={"rounds": 3})
    chosen = {"rules-castelino": f"saved-{saved.pk}", "call_link": f"Join us at {CALL}."}
    client_of(host).post(url("club-settings", club), SETTINGS | chosen)
    saved.delete()
    client_of(host).post(url("club-settings", club), SETTINGS | {"call_link": CALL})

    for _ in range(2):
        client_of(guest).post(
            url("club-new-table", club), {"game": "castelino", "size": 3, "key": "k"}
        )

    table = Table.objects.get()
    assert (table.options["rounds"], table.rules_name, table.call_link) == (3, "Ours", CALL)
    page = parsed(client_of(host).get(url("club", club)).text)
    assert page.select_one("#club-tables a")["href"] == url("join", table.token)
    assert page.select_one("#call")["href"] == CALL


def test_an_organiser_enters_the_clubs_sheet_and_any_member_reads_it(host, guest):
    club, client = club_of(host, guest), client_of(host)
    page = parsed(client.get(url("club-settings", club)).text)
    answers = {"preset": "family", "size": 4, "cut_bonus": 150, "say_melt": "meld"}

    entering = page.find("a", string="Hand and Foot")["href"]
    page = parsed(client.post(entering, answers | {"save_as": "Ours"}, follow=True).text)
    offered = {it.parent["name"]: it["value"] for it in page.select("option[selected]")}
    client.post(url("club-settings", club), SETTINGS | offered)

    sheet = read(guest, "club-rule-sheet", club, "hand-and-foot")
    assert "Ours" in sheet
    assert "Cutting exactly 22 cards earns 150" in sheet
    assert "reach the meld" in sheet
    assert not Table.objects.exists()


def test_every_preset_can_be_a_clubs_rules_and_opens_a_table(host):
    club, client = club_of(host), client_of(host)

    for key, game in GAMES.items():
        for preset in game.presets:
            client.post(url("club-settings", club), SETTINGS | {f"rules-{key}": preset.key})
            form = parsed(client.get(url("club", club)).text).find(id=f"open-{key}")
            size = form.select_one("[selected]")["value"]
            Table.objects.all().delete()
            client.post(url("club-new-table", club), {"game": key, "size": size})
            options = game.load_options(Table.objects.get().options)
            assert options == game.load_options(dict(preset.options))


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ({"name": " "}, "Give the club a name"),
        ({"name": "x" * 61}, "The most is 60"),
        ({"call_link": "javascript:alert(1)"}, "not a web link"),
        ({"time_zone": "Nowhere"}, "Choose a time zone"),
        ({"rules-castelino": "saved-9"}, "Choose one of these"),
    ],
)
def test_a_bad_setting_is_named_and_the_rest_is_kept(host, bad, said):
    club = club_of(host)

    page = client_of(host).post(url("club-settings", club), SETTINGS | {"notice": "Pie!"} | bad)

    assert said in words(page)
    assert parsed(page.text).textarea.text.strip() == "Pie!"
    assert Club.objects.get().notice == ""


def test_a_clubs_table_and_its_rematch_are_never_listed_and_both_count(host, outsider):
    club = quick_club(host)
    table = club_table(club, host, outsider)
    play_game(table)
    again = rematches.rematch(table_id=table.pk, user=outsider)

    with pytest.raises(Refused, match="cannot be listed"):
        tables.configure(
            table_id=again.pk, user=outsider, listed=True, hints=True, spectators=True, pace=None
        )
    tables.start(table_id=again.pk, user=outsider)
    play_game(again)

    assert ClubGame.objects.filter(season__club=club).count() == 2


def test_a_profile_shows_a_clubs_games_to_its_members_alone(host, guest, outsider):
    club = quick_club(host, guest)
    play_game(club_table(club, host, outsider))

    def games_seen_by(viewer):
        return len(parsed(client_of(viewer).get(url("profile", host)).text).select(".history li"))

    assert [games_seen_by(it) for it in (host, guest, outsider)] == [1, 1, 0]
    client_of(guest).post(url("club-leave", club))
    assert client_of(guest).get(url("profile", host)).status_code == 404


def test_a_reported_club_is_closed_for_good_from_the_report(host, guest, outsider):
    club, moderator = club_of(host, guest, "Ann"), make_moderator()
    client_of(host).post(url("club-settings", club), SETTINGS | {"notice": "Buy my pills."})
    for _ in range(2):
        client_of(guest).post(url("report-club", club), {"complaint": "It is spam."})
    report = Report.objects.get()
    assert "Buy my pills." in words(client_of(moderator).get(page_of(report)))

    press(moderator, report, "close_club")

    assert (Action.objects.get().club, report.settled_at is None) == (club, False)
    assert "has closed the club" in notes(host)
    shown = read(guest, "club", club)
    assert "A moderator has closed this club" in shown and "pills" not in shown
    assert client_of(outsider).get(url("club-join", club.token)).status_code == 404
    refusal = client_of(host).post(url("club-reopen", club), follow=True)
    assert "cannot be opened again" in words(refusal)


def test_a_moderator_does_not_read_reports_about_their_own_club(guest):
    moderator = make_moderator()
    client_of(guest).post(url("report-club", club_of(moderator, guest)), {"complaint": "Rude."})

    assert Report.objects.exists()
    assert not Report.objects.shown_to(moderator).exists()


def test_the_admin_finds_a_club_and_shows_none_of_its_links(host):
    club, client = club_of(host, "Ann"), client_of(make_moderator())

    assert club.name in words(client.get(list_of(Club, q="host")))
    page = client.get(page_of(club))
    assert "Ann" in words(page)
    assert club.token not in page.text and club.members.get(name="Ann").token not in page.text
