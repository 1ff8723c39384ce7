from django.db import models


class WriteProbe(models.Model):
    """The health check adds a row and removes it again. The table is always empty."""

    def __str__(self) -> str:
        return "write probe"
