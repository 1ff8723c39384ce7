from datetime import timedelta

from django.db import models

from core import clock


class WriteProbe(models.Model):
    """The health check adds a row and removes it again. The table is always empty."""

    def __str__(self) -> str:
        return "write probe"


class JobRun(models.Model):
    """How one of the operator's jobs last went, for the dashboard."""

    class Job(models.TextChoices):
        BACKUP = "backup"
        AUDIT = "audit"

    # Both jobs are nightly.
    OVERDUE = timedelta(hours=36)

    job = models.CharField(primary_key=True, max_length=16, choices=Job)
    at = models.DateTimeField()
    # Empty if it went well.
    trouble = models.TextField(blank=True)
    succeeded_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.job

    @property
    def needs_attention(self) -> bool:
        return bool(self.trouble) or clock.now() - self.at > self.OVERDUE
