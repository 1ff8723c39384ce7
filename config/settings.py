"""The only settings file. The environment drives it; docs/settings.md lists every variable."""

from pathlib import Path
from typing import Any

import environ
from celery.schedules import crontab
from platformdirs import user_data_path

from config import data_folder

env = environ.Env()

CONFIG_DIR = Path(__file__).resolve().parent
# A wheel carries templates, static files and translations inside this package.
ASSETS_DIR = CONFIG_DIR / "bundled" if (CONFIG_DIR / "bundled").is_dir() else CONFIG_DIR.parent

UNO_DATA_DIR = Path(env.str("UNO_DATA_DIR", "") or user_data_path("together-uno")).expanduser().absolute()
UNO_BOT_FILL_SECONDS = env.float("UNO_BOT_FILL_SECONDS", 8.0)
UNO_BOT_DELAY_SECONDS = env.float("UNO_BOT_DELAY_SECONDS", 1.2)
# The address that shared links carry. Empty: the one in the request.
UNO_PUBLIC_URL = env.str("UNO_PUBLIC_URL", "").rstrip("/")
# This machine's address on the home network; `serve` sets it when it listens beyond loopback.
UNO_LAN_URL = ""
DATABASE_URL = env.str("DATABASE_URL", "")
REDIS_URL = env.str("REDIS_URL", "")
EMAIL_URL = env.str("EMAIL_URL", "")

# Security

DEBUG = env.bool("UNO_DEBUG", False)
SECRET_KEY = env.str("UNO_SECRET_KEY", "") or data_folder.secret_key(UNO_DATA_DIR)
ALLOWED_HOSTS = env.list("UNO_ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
SESSION_COOKIE_AGE = 60 * 60 * 24 * 90

# Applications

INSTALLED_APPS = [
    "config",
    "rooms",
    "gameplay",
    "economy",
    "accounts",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "config.middleware.content_security_policy",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.common.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Data

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]] = {
    "default": env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": UNO_DATA_DIR / "uno.sqlite3"}
}
if DATABASES["default"].get("ENGINE") == "django.db.backends.sqlite3":
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 5,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    DATABASES["default"]["OPTIONS"] = {
        "pool": {"min_size": 1, "max_size": env.int("UNO_DATABASE_POOL", 16), "timeout": 5},
        "connect_timeout": 3,
        **DATABASES["default"].get("OPTIONS", {}),
    }

# A frozen Redis would otherwise block its caller for good.
REDIS_TIMEOUTS = {"socket_timeout": 2, "socket_connect_timeout": 2}
CACHES: dict[str, dict[str, Any]]
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "OPTIONS": REDIS_TIMEOUTS,
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, **REDIS_TIMEOUTS}]},
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    }

# Clocks


def _every(seconds: float, task: str) -> dict[str, Any]:
    # A sweep that waited in the queue is dropped: a fresher one is behind it.
    return {"task": task, "schedule": seconds, "options": {"expires": max(seconds, 1.0)}}


CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = REDIS_TIMEOUTS if REDIS_URL else {"polling_interval": 0.05}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_BEAT_SCHEDULE = {
    "matches": _every(0.2, "gameplay.tasks.sweep"),
    "rooms": _every(1, "rooms.tasks.sweep"),
    "accounts": _every(10, "accounts.tasks.sweep"),
    "audit": {"task": "economy.tasks.audit", "schedule": crontab(hour=4, minute=0)},
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.logins.LimitedBackend"]
PASSWORD_HASHERS = ["accounts.hashers.OneAtATimeHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
# Guests are logged in too, and may still register or log in.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# accounts/attempts.py has the limits.
ACCOUNT_RATE_LIMITS = False
ACCOUNT_EMAIL_VERIFICATION = "none"
# Children may share a parent's address.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Together Uno] "

# E-mail

globals().update(env.email_url_config(EMAIL_URL or "dummymail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("UNO_EMAIL_FROM", "Together Uno <uno@localhost>")

# Language and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ko", "한국어"), ("zh-hans", "简体中文")]
LANGUAGE_COOKIE_AGE = 60 * 60 * 24 * 365
LOCALE_PATHS = [ASSETS_DIR / "locale"]
TIME_ZONE = CELERY_TIMEZONE = env.str("UNO_TIME_ZONE", "UTC")

# Static files

STATIC_URL = "/static/"
STATIC_ROOT = UNO_DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_USE_MANIFEST = False
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.storage.StaticStorage"},
}

# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"console": {"class": "logging.StreamHandler"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
}
