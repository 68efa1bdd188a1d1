"""A club's rules on one page, for its members to read and print."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from accounts.http import SignedInRequest
from clubs.views.access import as_member
from core.access import Who, allow
from games.catalogue import GAMES
from games.rules import glossary, house_rules


@allow(Who.SIGNED_IN, "GET")
def sheet(request: SignedInRequest, club_id: int, game: str) -> HttpResponse:
    club = as_member(request, club_id).club
    if game not in GAMES:
        raise Http404
    card_game, chosen = GAMES[game], club.rules_for(game)
    options, words = (
        card_game.load_options(chosen["options"]),
        glossary.of(card_game, chosen["words"]),
    )
    parts = house_rules.sheet(card_game, options, words)
    context = {"club": club, "game": card_game, "name": chosen["name"], "parts": parts}
    return render(request, "clubs/rule_sheet.html", context)
