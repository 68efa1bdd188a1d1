"""Every model that the admin shows. Seeds, states, sessions, codes, keys and mail are not here."""

from django.contrib import admin

from accounts.models import HelpRequest, User
from clubs.models import Championship, Club, Night
from daily.models import Attempt
from games.models import ChatMessage, Move, Round, Table
from hosting.models import Site
from moderation.admin import clubs, daily, nights, pads, people, play, reports, settings, tables
from moderation.models import Action, Report
from scorepad.models import Pad


def register_all() -> None:
    admin.site.register(User, people.UserAdmin)
    admin.site.register(HelpRequest, people.HelpRequestAdmin)
    admin.site.register(Table, tables.TableAdmin)
    admin.site.register(Round, play.RoundAdmin)
    admin.site.register(Move, play.MoveAdmin)
    admin.site.register(ChatMessage, play.ChatMessageAdmin)
    admin.site.register(Club, clubs.ClubAdmin)
    admin.site.register(Night, nights.NightAdmin)
    admin.site.register(Championship, nights.ChampionshipAdmin)
    admin.site.register(Pad, pads.PadAdmin)
    admin.site.register(Attempt, daily.AttemptAdmin)
    admin.site.register(Report, reports.ReportAdmin)
    admin.site.register(Action, reports.ActionAdmin)
    admin.site.register(Site, settings.SiteAdmin)
