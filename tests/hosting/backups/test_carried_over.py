"""What a restore keeps from the database that it replaces. Each copy is a real SQLite file."""

from datetime import timedelta
from itertools import count

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Invitation, User
from accounts.services import addresses, codes, invitations, own_data, passwords, sanctions
from clubs.models import CalendarLink, Club, MailConsent, Member, Television
from clubs.services import clubs, contacts, member_mail, members
from clubs.services.nights import television
from core.errors import NoSuchTable, Refused
from games.live import frames
from games.models import Round
from games.selectors import audit
from games.services import redeals, seating
from games.storage import store
from hosting.backups import replaced, row_copy
from moderation.services import roles
from moderation.services.logged_actions import Decision
from notifications.services import choices
from scorepad.models import Pad
from scorepad.services import pads
from tests.support.clubs import club_of, club_table, place_of
from tests.support.mail import confirm_address, path_in
from tests.support.nights import night_of
from tests.support.pads import pad_of
from tests.support.tables import in_play, play_move, play_round, play_turn, register

pytestmark = pytest.mark.django_db(transaction=True)


class Backups:
    """Of the test database, which `restore` then replaces as the command does."""

    def __init__(self, folder, empty):
        self.files, self.empty = (folder / f"{n}.sqlite3" for n in count()), empty
        self.taken_at = {}

    def take(self):
        row_copy.copy_sqlite(self.empty, file := next(self.files))
        with row_copy.opened(file) as copy:
            row_copy.copy_rows(connection, copy)
        self.taken_at[file] = timezone.now()
        return file

    def restore(self, backup, *, lost=False):
        row_copy.copy_sqlite(backup, work := next(self.files))
        store._kept.clear()  # The command and the server each start with none.
        said = replaced.carry_over(None if lost else self.take(), work, self.taken_at[backup])
        with row_copy.opened(work) as source:
            row_copy.copy_rows(source, connection)
        store._kept.clear()
        return " ".join(said)


@pytest.fixture
def backups(tmp_path, migrated_file):
    return Backups(tmp_path, migrated_file)


def signed_in(user):
    client = Client()
    client.force_login(User.objects.get(pk=user.pk))
    return client


def is_in(client):
    return client.get("/accounts/").status_code == 200


def offer(user, table):
    return "deal-again-question" in signed_in(user).get(table.get_absolute_url()).text


@pytest.mark.parametrize("game", ["castelino", "hand-and-foot"])
def test_a_round_that_has_been_shown_is_dealt_afresh(backups, host, guest, game):
    table, untouched = in_play(host, guest, "easy", game=game), in_play(host, guest, seed=5)
    play_turn(table)
    before, same = store.load(table.pk), store.load(untouched.pk).deal
    backup = backups.take()
    play_round(table)

    assert "dealt afresh: 1" in backups.restore(backup)

    after = store.load(table.pk)
    assert (after.deal.number, after.version) == (0, 0)
    assert after.deal.commitment != before.deal.commitment
    assert after.revision > table.revision
    assert store.load(untouched.pk).deal == same
    assert guest.notes.count() == 1 and not offer(guest, table)
    play_move(table)
    assert audit.findings(table.pk) == []


def test_where_that_cannot_be_known_any_player_has_it_dealt_again_once(backups, host, guest):
    table = in_play(host, guest)
    play_round(table)
    play_turn(table)
    backups.restore(backups.take(), lost=True)
    backups.restore(backups.take())  # A second restore does not settle the doubt.
    before = store.load(table.pk)
    assert offer(host, table) and offer(guest, table)
    with pytest.raises(NoSuchTable):
        redeals.ask(table_id=table.pk, user=register("Outsider"), number=1)
    with pytest.raises(Refused):
        redeals.ask(table_id=table.pk, user=guest, number=0)

    signed_in(guest).post(reverse("table-act", args=[table.pk, "deal-again"]), {"round": 1})

    after = store.load(table.pk)
    assert after.deal.commitment != before.deal.commitment and after.finished == before.finished
    assert frames.updates(before, after, None) is None
    assert (host.notes.count(), guest.notes.count()) == (1, 0)
    assert not offer(host, table)
    with pytest.raises(Refused):
        redeals.ask(table_id=table.pk, user=host, number=1)
    play_round(table)
    assert audit.findings(table.pk) == []


def test_a_round_whose_later_draws_were_seen_can_be_dealt_again(backups, host, guest):
    table = in_play(host, guest)
    backup = backups.take()
    play_move(table)

    backups.restore(backup)

    assert offer(guest, table)


def test_a_seat_that_changed_hands_in_the_round_is_its_new_holders_from_the_deal(
    backups, host, guest
):
    table = in_play(host, guest)
    play_turn(table)
    seating.leave(table_id=table.pk, user=guest)
    backups.restore(backups.take(), lost=True)

    redeals.ask(table_id=table.pk, user=host, number=0)

    assert store.load(table.pk).holders[1].at(0).is_bot


def test_deleted_and_closed_accounts_stay_shut(backups, host, guest):
    closed, suspended = register("Closed"), register("Suspended")
    table = in_play(host, guest)
    backup = backups.take()
    own_data.delete(user=guest)
    sanctions.deactivate(user=closed, reason="Rude")
    sanctions.suspend(user=suspended, until=timezone.now() + timedelta(days=1), reason="Rude")

    said = backups.restore(backup)

    assert "stay deleted: 1" in said and "stay so: 2" in said
    assert [user.name for user in User.objects.all() if not user.refusal] == [host.name]
    assert User.objects.count() == 3
    assert store.load(table.pk).players[1].bot


def test_ended_sign_ins_old_passwords_and_old_addresses_stay_dead(backups, host, guest):
    confirm_address(guest, "old@example.com")
    ended, staying, stolen = signed_in(host), signed_in(host), signed_in(guest)
    backup = backups.take()
    ended.session.delete()
    newer = signed_in(host)
    passwords.change(user=guest, password="a fresh pot of tea")
    addresses.change(user=guest, email="new@example.com")

    assert "stay ended: 1" in backups.restore(backup)

    assert [is_in(it) for it in (ended, stolen, staying, newer)] == [False, False, True, True]
    assert User.objects.get(pk=guest.pk).check_password("a fresh pot of tea")
    assert addresses.confirmed_address(guest.pk) is None


def test_a_sign_in_code_that_was_used_stays_used(backups, host, guest):
    used, unused = (codes.issue(user=user, by=user).code for user in (host, guest))
    backup = backups.take()
    codes.spend(typed=used)

    backups.restore(backup)

    assert [codes.spend(typed=code) for code in (used, unused)] == [None, guest]


@pytest.mark.parametrize("lost", [False, True])
def test_undoing_a_restore_deletes_nobody(backups, host, lost):
    monday = backups.take()
    latecomer = register("Latecomer")
    tablet = signed_in(latecomer)
    tuesday = backups.take()
    backups.restore(monday, lost=lost)
    own_data.delete(user=register("Passer-by"))

    backups.restore(tuesday)

    assert is_in(tablet)


def test_another_sites_database_says_nothing_of_this_one(backups, host, guest):
    table = in_play(host, guest)
    backup = backups.take()
    for user in (host, guest):
        own_data.delete(user=user)
    register("Stranger")

    backups.restore(backup)

    assert User.objects.count() == 2 and Round.objects.get(table=table).may_be_known


def test_ids_are_not_given_out_again(backups, host):
    backup = backups.take()
    latecomer = register("Latecomer")

    backups.restore(backup)

    assert register("Another").pk > latecomer.pk


def test_old_links_do_not_lead_to_whoever_gets_the_same_id(backups, host, mail_server):
    def asks_for_a_link(name):
        user = register(name)
        signed_in(user).post(reverse("account_email"), {"email": f"{name}@example.com"})
        return user, path_in(mail_server.collect()[-1])

    confirm_address(host, "host@example.com")
    backup = backups.take()
    first, old_link = asks_for_a_link("first")
    token = choices.unsubscribe_token(first)
    backups.restore(backup, lost=True)
    second, new_link = asks_for_a_link("second")

    assert second.pk == first.pk
    assert "second@example.com" not in signed_in(second).get(old_link).text
    assert "second@example.com" in signed_in(second).get(new_link).text
    assert choices.owner_of(token) is None
    assert choices.owner_of(choices.unsubscribe_token(second)) == second


@pytest.fixture
def admin(host):
    host.is_staff = host.is_superuser = True
    host.save()
    return host


def with_role(name, give, by):
    give(player=(user := register(name)), decision=Decision(by, "Agreed"))
    return user


def test_roles_that_were_taken_away_stay_away_through_two_restores(backups, admin):
    lowered, dropped = (with_role(name, roles.make_admin, admin) for name in ("Ann", "Bo"))
    moderator = with_role("Cy", roles.make_moderator, admin)
    monday, tuesday = backups.take(), backups.take()
    roles.make_moderator(player=lowered, decision=Decision(admin, "Agreed"))
    for user in (dropped, moderator):
        roles.make_player(player=user, decision=Decision(admin, "Agreed"))
    sanctions.mute(user=dropped, until=timezone.now() + timedelta(days=1))

    for backup in (tuesday, monday):
        backups.restore(backup)

        now = User.objects.order_by("pk")
        assert [roles.role_of(it) for it in now] == ["admin", "moderator", "player", "player"]
        assert [it.has_perm("moderation.view_report") for it in now] == [True, True, False, False]
        assert now.get(pk=dropped.pk).muted_until


def test_whoever_lost_a_place_in_a_club_does_not_get_it_back(backups, host, guest):
    demoted, impostor = register("Demoted"), register("Impostor")
    club = club_of(host, guest, demoted, impostor)
    by = {"club_id": club.pk, "user": host}
    members.promote(**by, member_id=place_of(club, demoted).pk)
    table = club_table(club, host, guest)
    backup = backups.take()
    members.remove(**by, member_id=place_of(club, guest).pk)
    members.demote(**by, member_id=place_of(club, demoted).pk)
    members.undo_claim(**by, member_id=place_of(club, impostor).pk)

    backups.restore(backup)

    places = Member.objects.current().order_by("pk").values_list("user", "is_organiser")
    assert list(places) == [(host.pk, True), (demoted.pk, False), (None, False)]
    assert not table.seats.filter(user=guest).exists()
    assert audit.findings(table.pk) == []


def test_a_clubs_stopped_mail_and_replaced_calendar_link_stay_so(backups, host, guest):
    club = club_of(host, guest, "Ann")
    consent = MailConsent.objects.create(member=place_of(club, "Ann"), agreed=True)
    kept, leaked = (contacts.calendar_link(place_of(club, it)) for it in (host, guest))
    own = {"club_id": club.pk, "user": guest, "member_id": place_of(club, guest).pk, "email": ""}
    contacts.save(**own, phone="01632 960123")
    backup = backups.take()
    contacts.save(**own, phone="")
    member_mail.answer(consent=consent, agreed=False)
    contacts.replace_calendar_link(leaked, old=leaked.token)

    backups.restore(backup)

    assert MailConsent.objects.get().agreed is False
    assert place_of(club, guest).phone == ""
    assert list(CalendarLink.objects.values_list("token", flat=True)) == [kept.token]


def test_a_televisions_link_is_restored_unless_it_was_replaced(backups, host):
    club = club_of(host)
    for hours in (0, 30):
        television.make_link(night_id=night_of(club, hours=hours).pk, user=host)
    kept, leaked = Television.objects.all()
    backup = backups.take()
    television.make_link(night_id=leaked.pk, user=host, replacing=leaked.token)

    backups.restore(backup)

    assert [Client().get(it.get_absolute_url()).status_code for it in (kept, leaked)] == [200, 404]


def test_links_that_were_replaced_or_withdrawn_stay_dead(backups, host):
    club, pad, other = club_of(host, "Ann", "Bo"), pad_of(host), pad_of(host)
    withdrawn, kept = invitations.make(by=host), invitations.make(by=host)
    ann, bo = place_of(club, "Ann"), place_of(club, "Bo")
    backup = backups.take()
    clubs.replace_link(club_id=club.pk, user=host, old=club.token)
    pads.replace_link(pad_id=pad.pk, user=host, old=pad.token)
    members.withdraw_link(club_id=club.pk, user=host, member_id=ann.pk)
    invitations.withdraw(invitation_id=withdrawn.pk)

    backups.restore(backup)

    live = {it.token for model in (Club, Pad, Member, Invitation) for it in model.objects.all()}
    assert live.isdisjoint(it.token for it in (club, pad, ann, withdrawn))
    assert live.issuperset(it.token for it in (other, bo, kept))


def test_undoing_a_restore_takes_away_no_right_that_came_between(backups, admin, guest):
    club = club_of(admin, guest)
    monday = backups.take()
    roles.make_admin(player=guest, decision=Decision(admin, "Agreed"))
    members.promote(club_id=club.pk, user=admin, member_id=place_of(club, guest).pk)
    invitations.make(by=admin)
    tuesday = backups.take()
    backups.restore(monday)

    backups.restore(tuesday)

    assert User.objects.get(pk=guest.pk).is_superuser and place_of(club, guest).is_organiser
    assert Invitation.objects.exists()
