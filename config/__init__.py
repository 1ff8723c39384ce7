# Imported here so that every app's shared tasks bind to this Celery app.
from config.celery import app as celery_app
from core import moved

moved.install()

__all__ = ["celery_app"]
