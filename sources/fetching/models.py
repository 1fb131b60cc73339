from django.db import models


class CachedPage(models.Model):
    """A page as it was last read. Snapshots are the record; this only saves a request."""

    key = models.CharField(max_length=64, primary_key=True)
    expires_at = models.DateTimeField(db_index=True)
    url = models.TextField()
    title = models.TextField(blank=True)
    author = models.TextField(blank=True)
    published = models.DateField(null=True, blank=True)
    media_type = models.CharField(max_length=128)
    text = models.TextField()
    original = models.BinaryField()

    def __str__(self) -> str:
        return self.url
