from moderation.models.action import MODERATORS_KINDS, Action, Kind
from moderation.models.report import Report

__all__ = ["MODERATORS_KINDS", "Action", "Kind", "Report"]
