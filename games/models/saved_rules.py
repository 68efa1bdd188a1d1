"""A set of house rules that a host keeps under a name."""

from django.conf import settings
from django.db import models
from django.urls import reverse

from core.tokens import new_token
from games.models.table import LONGEST_RULES_NAME


class SavedRules(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="saved_rules")
    game = models.CharField(max_length=32)
    name = models.CharField(max_length=LONGEST_RULES_NAME)
    options = models.JSONField()
    words = models.JSONField(default=dict, blank=True)
    token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "saved rules"
        constraints = [
            models.UniqueConstraint(fields=["user", "game", "name"], name="one_rule_set_a_name")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """The set's link. Anyone who has it can read the set."""
        return reverse("saved-rules", args=[self.token])
