# Imported here so that every app's shared tasks bind to this Celery app.
from config.celery import app as celery_app

__version__ = "1.2.0"
__all__ = ["celery_app"]
