import zlib

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import AppendOnly, AppendOnlyQuerySet, Partner, PublicRecord, User
from claims.editorial.models import Revision
from claims.models import LABEL_CHOICES, Check, Claim, Verdict


def absolute(name: str, *arguments: str) -> str:
    return settings.VERIFACT_BASE_URL + reverse(name, args=arguments)


class DeskProfile(models.Model):
    """How the desk presents itself. There is at most one row."""

    name = models.CharField(max_length=80, default="VeriFact")
    about = models.TextField(
        blank=True,
        max_length=10_000,
        help_text="Who runs and funds the desk. It opens the methodology page.",
    )
    logo = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "DeskProfile":
        return cls.objects.first() or cls(pk=1)

    @property
    def logo_url(self) -> str:
        """It changes with the picture, so that no browser keeps showing the old one."""
        return f"{reverse('public:logo')}?v={zlib.crc32(self.logo):x}" if self.logo else ""


class SigningKey(models.Model):
    """The desk's Ed25519 key. It is a row so that every process and every backup has it."""

    private_bytes = models.BinaryField()

    def __str__(self) -> str:
        return "The desk's signing key"


class Publication(PublicRecord):
    """A check's permanent address."""

    claim = models.OneToOneField(Claim, models.PROTECT, related_name="publication")
    current = models.OneToOneField("Edition", models.PROTECT, null=True, related_name="+")
    redacted_at = models.DateTimeField(null=True, blank=True)
    pages_checked_at = models.DateTimeField(default=timezone.now)
    searched_at = models.DateTimeField(default=timezone.now)
    pending_run = models.ForeignKey(Check, models.PROTECT, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return self.url

    def get_absolute_url(self) -> str:
        return reverse("public:check", args=[self.public_id])

    @property
    def url(self) -> str:
        return absolute("public:check", self.public_id)

    @property
    def edition(self) -> "Edition":
        assert self.current is not None, "It is set in the transaction that makes a publication."
        return self.current


class Edition(AppendOnly):
    """All that a public page said at one time. It is a copy, so no later edit can reach it."""

    class Kind(models.TextChoices):
        PUBLISHED = "published"
        CORRECTION = "correction"
        UPDATE = "update"
        RETRACTION = "retraction"

    publication = models.ForeignKey(Publication, models.PROTECT, related_name="editions")
    previous = models.OneToOneField("self", models.PROTECT, null=True, related_name="+")
    revision = models.ForeignKey(Revision, models.PROTECT, related_name="editions")
    kind = models.CharField(max_length=12, choices=Kind)
    note = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    published_by = models.ForeignKey(User, models.PROTECT, related_name="+")

    claim = models.TextField()
    claimant = models.TextField(blank=True)
    claim_date = models.DateField(null=True)
    claim_url = models.TextField(blank=True)
    language = models.CharField(max_length=8)
    rating = models.CharField(max_length=60)
    label = models.CharField(max_length=20, choices=LABEL_CHOICES)
    headline = models.TextField()
    body = models.TextField()
    citations = models.JSONField(default=list)
    author = models.TextField()
    approver = models.TextField()
    suggestion = models.CharField(max_length=20, blank=True, help_text="The machine's label.")
    content_hash = models.CharField(max_length=64)

    objects = AppendOnlyQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.headline

    @property
    def is_retraction(self) -> bool:
        return self.kind == self.Kind.RETRACTION


class Feedback(PublicRecord):
    """A reader's or partner's reply. Its public id is the secret in the tracking link."""

    class Kind(models.TextChoices):
        AGREE = "agree"
        DISAGREE = "disagree"
        APPEAL = "appeal"

    class Status(models.TextChoices):
        OPEN = "open"
        NOTED = "noted"
        UPHELD = "upheld"
        REJECTED = "rejected"

    claim = models.ForeignKey(Claim, models.PROTECT, related_name="feedback")
    verdict = models.ForeignKey(Verdict, models.PROTECT, null=True, blank=True, related_name="+")
    partner = models.ForeignKey(Partner, models.PROTECT, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=12, choices=Kind)
    comment = models.TextField(blank=True)
    link = models.TextField(blank=True)
    email = models.EmailField(blank=True)
    erased_at = models.DateTimeField(null=True, blank=True)

    status = models.CharField(max_length=12, choices=Status, db_index=True)
    assignee = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+")
    due_on = models.DateField(null=True, blank=True)
    is_link_added = models.BooleanField(default=False)
    outcome = models.TextField(blank=True, help_text="The desk's answer, which the sender sees.")
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "feedback"

    def __str__(self) -> str:
        return self.get_kind_display()

    @property
    def tracking_url(self) -> str:
        return absolute("public:tracking", self.public_id)


class Alert(models.Model):
    """Something that changed under a published check. Each change raises it once."""

    class Kind(models.TextChoices):
        CHANGED = "changed", "A cited passage has changed"
        GONE = "gone", "A cited page is gone"
        DOWNGRADED = "downgraded", "A cited source was downgraded"
        WITHDRAWN = "withdrawn", "A cited library document was withdrawn"
        NEW_EVIDENCE = "new_evidence", "New evidence changes the suggestion"

    edition = models.ForeignKey(Edition, models.PROTECT, related_name="alerts")
    kind = models.CharField(max_length=12, choices=Kind)
    key = models.CharField(max_length=64)
    source = models.TextField(blank=True)
    before = models.TextField()
    after = models.TextField()
    raised_at = models.DateTimeField(
        null=True, help_text="Empty until a doubtful one is seen twice."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["edition", "key"], name="one_alert_a_change")
        ]

    def __str__(self) -> str:
        return self.get_kind_display()


class ArchivedCopy(models.Model):
    """A cited page in the Wayback Machine."""

    url_hash = models.CharField(max_length=64, unique=True)
    url = models.TextField()
    job_id = models.CharField(max_length=200, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    archive_url = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.url
