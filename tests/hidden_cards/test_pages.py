"""Pages, previews, refusals, hints, downloads, the admin, mail and push, to the byte."""

import json
import random
from dataclasses import replace

import pytest
import time_machine
from django.contrib import admin
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from core.errors import Refused
from games.live import messages
from games.rules.cards import DECK
from games.services import absence, chat, guests, moderator_actions, move_gate
from games.storage import store
from games.urls import of_a_table
from tests.games.rules.random_play import KITS
from tests.hidden_cards.worlds import TABLES, in_both, keeping_a_table, visiting
from tests.support.devices import shared_by, switched_to
from tests.support.mail import confirm_address
from tests.support.tables import in_play, play_move, play_round, seeded, set_state, state_of, tend


@pytest.fixture(autouse=True)
def _same_clock_and_csrf_token(monkeypatch):
    monkeypatch.setattr("django.middleware.csrf._mask_cipher_secret", lambda secret: "t" * 64)
    with time_machine.travel(timezone.now(), tick=False):
        yield


@pytest.fixture(params=TABLES)
def table(request, host, guest, third):
    """In its second round, with a result unread, a message sent, and the host on turn."""
    table = in_play(host, guest, third, "steady", spectators=True, **TABLES[request.param])
    with seeded(3), keeping_a_table():
        play_round(table)
    while table.turn != 0:
        play_move(table)
    chat.say(table_id=table.pk, user=guest, text="Good luck")
    return table


def browser(user):
    client = Client()
    client.force_login(user)
    return client


def fetch(client, paths):
    answers = {path: client.get(path) for path in paths}
    return {path: (answer.status_code, answer.getvalue()) for path, answer in answers.items()}


def paths_of(table):
    """Every route of a table, for the finished round and the live one."""
    routes = [str(route.pattern).replace("<slug:action>", "pause") for route in of_a_table]
    return sorted(
        {f"/tables/{table.pk}/{route}".replace("<int:number>", n) for route in routes for n in "01"}
    )


def everything(client, table):
    elsewhere = ["/", f"/rules/{table.game}/?table={table.pk}", f"/players/{table.host_id}/"]
    return fetch(client, [*paths_of(table), *elsewhere, reverse("account_download")])


def test_a_players_pages_hint_chat_and_downloads_stay_the_same(table, host):
    client = browser(host)

    one, other = in_both(table, 0, lambda: everything(client, table))

    assert one == other
    served = {path.removeprefix(f"/tables/{table.pk}/") for path in one if one[path][0] == 200}
    assert served >= {"", "hint/", "chat/", "record/", "rounds/0/", reverse("account_download")}
    assert "rounds/1/" not in served
    _, live_shuffle = one[reverse("round-shuffle", args=[table.pk, 1])]
    assert table.rounds.last().commitment.encode() in live_shuffle
    assert not any(state_of(table).seed.encode() in content for _, content in one.values())


@pytest.mark.parametrize("table", ["club"], indirect=True)
def test_a_question_over_a_frozen_pile_shows_nobody_a_card(table, host, guest, third, outsider):
    state = state_of(table)
    feet, pile = ((), *state.feet[1:]), ("5H", "2C", "9S", "KD")
    set_state(table, replace(state, feet=feet, pile=pile, drawn=True))
    play_move(table, {"type": "ask"})
    guests.watch(table_id=table.pk, user=outsider)

    for seat, user in ((0, host), (1, guest), (2, third), (None, outsider)):
        client = browser(user)
        one, other = in_both(table, seat, lambda client=client: everything(client, table))

        assert one == other
        assert b"may I go out?" in one[table.get_absolute_url()][1]


def test_the_comparison_notices_a_card_that_the_player_can_see(table, host):
    client, state, pages = browser(host), state_of(table), []
    for hands in (state.hands, state.hands[::-1]):
        with visiting(table, replace(state, hands=hands)):
            pages.append(client.get(table.get_absolute_url()).content)

    assert pages[0] != pages[1]


def test_a_spectator_learns_nobodys_cards(table, outsider):
    guests.watch(table_id=table.pk, user=outsider)
    client = browser(outsider)

    one, other = in_both(table, None, lambda: everything(client, table))

    assert one == other
    assert one[table.get_absolute_url()][0] == 200


def test_closing_a_table_leaves_its_unfinished_round_hidden(table, host):
    moderator_actions.close(table_id=table.pk, reason="Tidying up")
    client = browser(host)

    one, other = in_both(table, 0, lambda: everything(client, table))

    assert one == other


def test_an_outsider_gets_nothing_of_a_private_table(table, outsider):
    answers = fetch(browser(outsider), paths_of(table))

    assert {status for status, _ in answers.values()} == {404, 405}
    assert {status for status, _ in fetch(Client(), paths_of(table)).values()} <= {302, 404, 405}
    assert not any(b"Guest" in content for _, content in answers.values())


def test_previews_and_refusals_stay_the_same_on_turn_and_off(table, host, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "moves": (10**6, 1, "moves")}

    def attempt(ask, message):
        with transaction.atomic():
            try:
                return ask(table.pk, host.pk, message)
            except Refused as refusal:
                return str(refusal)
            finally:
                transaction.set_rollback(True)

    def try_things():
        rng, view, answers = random.Random(table.version), store.load(table.pk).view(0), []
        for _ in range(3):
            selected = rng.sample([*view.hand, rng.choice(DECK)], rng.randint(0, 2))
            move = KITS[table.game].guess(view, rng)
            answers.append(attempt(messages.preview, {"request": {"selected": selected}}))
            answers.append(attempt(messages.play, {"version": table.version, "move": move}))
        return answers

    kinds = set()
    with seeded(4):
        for _ in range(14):
            one, other = in_both(table, 0, try_things)
            assert json.dumps(one) == json.dumps(other)
            kinds |= {answer["type"] if isinstance(answer, dict) else "refused" for answer in one}
            play_move(table)
    assert kinds >= {"preview", "refused"}


def test_the_admin_shows_nothing_of_a_live_round(table):
    client = browser(User.objects.create_superuser("Admin"))
    paths = [reverse("admin:index")]
    for model in admin.site._registry:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        paths.append(listing)
        if latest := model.objects.order_by("pk").last():
            paths += [f"{listing}{latest.pk}/{page}/" for page in ("change", "history", "delete")]
    seed = state_of(table).seed
    rounds = reverse("admin:games_round_changelist")
    paths += [f"{rounds}?{key}={seed[:8]}" for key in ("q", "roundsecret__seed__startswith")]

    one, other = in_both(table, None, lambda: fetch(client, paths))

    assert one == other
    assert one[f"{rounds}{table.rounds.last().pk}/change/"][0] == 200


def test_mail_and_push_stay_the_same(table, host, guest, mail_server, push_service):
    confirm_address(host, "host@example.test")
    mail_server.collect()
    device = push_service.subscribe(host)

    def be_called(call):
        call()
        push_service.collect()
        (letter,) = mail_server.collect()
        return letter["Subject"], letter.get_content(), device.received.pop().payload

    for call in (lambda: tend(table), lambda: absence.nudge(table_id=table.pk, user=guest)):
        one, other = in_both(table, None, lambda call=call: be_called(call))
        assert one == other


def test_the_curtain_has_nobodys_cards_behind_it(table, host, guest):
    move_gate.dismiss_result(table_id=table.pk, user_id=guest.pk, number=0)
    tablet = shared_by(host, guest)

    def look():
        reloaded = tablet.get(table.get_absolute_url(), follow=True)
        curtain = reloaded.request["PATH_INFO"]
        part = tablet.get(curtain, headers={"HX-Request": "true"})
        return reloaded.content, part.content, tablet.get(f"{curtain}due/").content

    one, other = in_both(table, None, look)

    assert one == other
    assert b"Pass the tablet to" in one[0]


def test_a_shared_device_shows_only_the_hand_of_whoever_it_is_switched_to(table, host, guest):
    tablet = switched_to(host, beside=guest)

    curtain = reverse("table-curtain", args=[table.pk])
    lifted = tablet.get(curtain).context["next"]

    one, other = in_both(table, 0, lambda: everything(tablet, table) | fetch(tablet, [lifted]))

    assert one == other
    assert one[lifted][0] == one[curtain][0] == 200
