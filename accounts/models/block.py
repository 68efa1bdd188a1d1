"""One player's wish to keep away from another."""

from collections.abc import Collection

from django.conf import settings
from django.db import models


class BlockQuerySet(models.QuerySet["Block"]):
    def between(self, user_id: int, others: Collection[int]) -> "BlockQuerySet":
        """Blocks in either direction."""
        return self.filter(
            models.Q(by=user_id, blocked__in=others) | models.Q(by__in=others, blocked=user_id)
        )


class Block(models.Model):
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    made_at = models.DateTimeField(auto_now_add=True)

    objects = BlockQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["by", "blocked"], name="one_block_a_pair")]

    def __str__(self) -> str:
        return f"{self.by} blocks {self.blocked}"
