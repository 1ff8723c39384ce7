"""The site's settings. The environment drives them; docs/operators/settings.md lists every variable."""

from config.settings.accounts import *
from config.settings.applications import *
from config.settings.base import *
from config.settings.data import *
from config.settings.providers import *
