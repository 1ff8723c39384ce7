from django.apps import AppConfig
from django.core import checks

from config.operating.checks import check_settings


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        checks.register(check_settings)
