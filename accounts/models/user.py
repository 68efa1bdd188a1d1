"""A registered player."""

from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.timesince import timeuntil

from accounts import pictures
from core import person_names
from core.lookalikes import NameSet


class PlainInMigrations(models.CharField[str, str]):
    """Written into migrations as a `CharField`, since they import nothing of the project."""

    def deconstruct(self) -> Any:
        name, _, args, kwargs = super().deconstruct()
        return name, "django.db.models.CharField", args, kwargs


class NameField(PlainInMigrations):
    default_validators = [person_names.validate]


class NameKeyField(PlainInMigrations):
    """The name's normalised key, recomputed on every write, `bulk_create` included."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        key = person_names.key(model_instance.username)
        setattr(model_instance, self.attname, key)
        return key


class UserManager(auth.UserManager["User"]):
    use_in_migrations = False

    def named(self, text: str) -> "User | None":
        try:
            person_names.validate(text)
        except ValidationError:
            return None
        return self.filter(name_key=person_names.key(text)).first()

    def check_free(self, name: str, *, to: int | None = None) -> None:
        """Refuse a name that equals or resembles that of a bot, or of any user other than `to`."""
        if holder := self.named(name):
            if holder.pk != to:
                raise ValidationError(person_names.TAKEN)
            if holder.username == person_names.tidy(name):
                return  # An upgraded site may hold look-alikes, who keep their names.
        if name in NameSet(person_names.BOT_NAMES):
            raise ValidationError("One of the bots has that name. Add an initial or a nickname.")
        wanted = NameSet([name])
        others = self.values_list("pk", "username").iterator()
        if any(other in wanted for pk, other in others if pk != to):
            raise ValidationError(
                "That looks just like the name of someone here. Add an initial or a nickname."
            )

    def get_by_natural_key(self, username: str | None) -> "User":
        user = self.named(username or "")
        if user is None:
            raise self.model.DoesNotExist
        return user


class User(auth.AbstractUser):
    class Theme(models.TextChoices):
        AUTO = "auto", "Follow this device"
        LIGHT = "light", "Light"
        DARK = "dark", "Dark"

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = NameField(
        "name",
        max_length=person_names.LONGEST,
        unique=True,
        error_messages={"unique": person_names.TAKEN},
    )
    # Folding the case of one letter can give three.
    name_key = NameKeyField(max_length=3 * person_names.LONGEST, unique=True, editable=False)

    picture = models.CharField(max_length=16, blank=True, default="", db_default="")
    theme = models.CharField(max_length=5, choices=Theme, default=Theme.AUTO)
    easy_to_see = models.BooleanField(default=False, db_default=False)
    read_aloud = models.BooleanField(default=False, db_default=False)
    large_cards = models.BooleanField("extra-large cards", default=False)
    four_colours = models.BooleanField("four-colour deck", default=False)
    show_points = models.BooleanField(default=False, db_default=False)
    explain_terms = models.BooleanField(default=True, db_default=False)  # On for a new account.
    sounds = models.BooleanField(default=True)
    high_first = models.BooleanField("high cards first", default=False)
    confirm_discards = models.BooleanField("ask before a costly discard", default=True)
    time_zone = models.CharField(max_length=64, blank=True, editable=False)  # As last reported.

    suspended_until = models.DateTimeField(null=True, blank=True)
    suspension_reason = models.TextField(blank=True)
    deactivation_reason = models.TextField(blank=True)
    muted_until = models.DateTimeField(null=True, blank=True)
    name_fixed_until = models.DateTimeField(null=True, blank=True)

    objects: ClassVar[UserManager] = UserManager()

    @property
    def name(self) -> str:
        return self.username

    @property
    def picture_key(self) -> str:
        """The picture that they chose, or else the one that they are given."""
        return self.picture if self.picture in pictures.PICTURES else pictures.given_to(self.pk)

    @property
    def picture_url(self) -> str:
        return pictures.url(self.picture_key)

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and self.suspended_until > timezone.now()

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    @property
    def refusal(self) -> str:
        """Why this person may not play, in words for them. Empty when they may."""
        if not self.is_active:
            return _because("This account has been closed.", self.deactivation_reason)
        if self.suspended_until and self.is_suspended:
            left = timeuntil(self.suspended_until)
            return _because(
                f"Your account is suspended for the next {left}.", self.suspension_reason
            )
        return ""

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return person_names.tidy(username) if isinstance(username, str) else username

    def clean(self) -> None:
        super().clean()
        User.objects.check_free(self.username or "", to=self.pk)


def _because(fact: str, reason: str) -> str:
    return f"{fact} The reason given: {reason}" if reason else fact
