"""Who is acting, and which records they may see."""

from dataclasses import dataclass
from typing import Any, Self

from django.db import models
from django.db.models import Q

from accounts.models.base import Record
from accounts.models.people import Partner, User


class Channel(models.TextChoices):
    PAGE = "page"
    ADMIN = "admin"
    API = "api"
    COMMAND = "command"
    WORKER = "worker"


class Visibility(models.TextChoices):
    PRIVATE = "private", "Its owner only"
    DESK = "desk", "Its owner and the desk"
    PUBLIC = "public", "Anyone"


@dataclass(frozen=True)
class Actor:
    """A member of the desk, a partner, an anonymous reader, or the desk's own machinery."""

    channel: Channel
    user: User | None = None
    partner: Partner | None = None

    @property
    def is_desk(self) -> bool:
        if self.partner:
            return False
        return self.user is not None or self.channel in {Channel.COMMAND, Channel.WORKER}

    @property
    def is_anonymous(self) -> bool:
        return not self.is_desk and self.partner is None

    @property
    def ownership(self) -> dict[str, Any]:
        """Field values that make a new record this actor's."""
        return {"owner_user": self.user, "owner_partner": self.partner}

    def may_see(self, through: str = "") -> Q:
        """A filter for Owned records, or for records that reach one by the path `through`."""
        prefix = f"{through}__" if through else ""
        shared = [Visibility.PUBLIC, Visibility.DESK] if self.is_desk else [Visibility.PUBLIC]
        allowed = Q(**{f"{prefix}visibility__in": shared})
        for field, owner in self.ownership.items():
            if owner is not None:
                allowed |= Q(**{f"{prefix}{field}": owner})
        return allowed

    def may_open_by_link(self) -> Q:
        """What an anonymous reader sent has no owner: knowing its id is what lets them back in."""
        public_channels = [Channel.PAGE, Channel.API]
        return self.may_see() | Q(owner_user=None, owner_partner=None, channel__in=public_channels)


OPERATOR = Actor(Channel.COMMAND)
WORKER = Actor(Channel.WORKER)


class OwnedQuerySet(models.QuerySet[Record]):
    def visible_to(self, actor: Actor) -> Self:
        return self.filter(actor.may_see())


class Owned(models.Model):
    """With neither owner set, a record is the desk's or an anonymous reader's."""

    owner_user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    owner_partner = models.ForeignKey(
        Partner, models.PROTECT, null=True, blank=True, related_name="+"
    )
    visibility = models.CharField(max_length=8, choices=Visibility, default=Visibility.DESK)

    class Meta:
        abstract = True
