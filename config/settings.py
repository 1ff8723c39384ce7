"""The only settings file. The environment drives it; docs/settings.md lists every variable."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from celery.schedules import crontab
from django.http.request import split_domain_port
from platformdirs import user_data_path
from psycopg_pool import ConnectionPool

from config import data_folder
from config import environment as env

CONFIG_DIR = Path(__file__).resolve().parent
# A wheel carries templates, static files and translations inside this package.
ASSETS_DIR = CONFIG_DIR / "bundled" if (CONFIG_DIR / "bundled").is_dir() else CONFIG_DIR.parent

UNO_DATA_DIR = Path(env.text("UNO_DATA_DIR") or user_data_path("together-uno")).expanduser().absolute()
UNO_BOT_FILL_SECONDS = env.read("UNO_BOT_FILL_SECONDS", env.seconds, "8")
UNO_BOT_DELAY_SECONDS = env.read("UNO_BOT_DELAY_SECONDS", env.seconds, "1.2")
# The address that shared links carry. Empty: the one in the request.
UNO_PUBLIC_URL = env.read("UNO_PUBLIC_URL", env.site_url)
# This machine's address on the home network; `serve` sets it when it listens beyond loopback.
UNO_LAN_URL = ""
DATABASE_URL = env.text("DATABASE_URL")
REDIS_URL = env.read("REDIS_URL", env.redis_url)
EMAIL_URL = env.text("EMAIL_URL")

# Security

DEBUG = env.read("UNO_DEBUG", env.switch)
SECRET_KEY = env.text("UNO_SECRET_KEY") or data_folder.secret_key(UNO_DATA_DIR)
ALLOWED_HOSTS = env.words(env.text("UNO_ALLOWED_HOSTS", "localhost, 127.0.0.1, [::1]"))
if UNO_PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(UNO_PUBLIC_URL).netloc)[0])
UNO_TRUSTED_PROXIES = env.read("UNO_TRUSTED_PROXIES", env.networks)
SESSION_COOKIE_AGE = 60 * 60 * 24 * 90
# Browsers' preload lists demand a year, so the default commits nobody for good.
_hsts_seconds = round(env.read("UNO_HSTS_SECONDS", env.seconds, "2592000"))
if UNO_PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    # A supervisor asks each web process directly.
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = _hsts_seconds
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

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
    "config.apps.StaticFiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "config.middleware.content_security_policy",
    "django.middleware.gzip.GZipMiddleware",
    "core.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "core.zones.middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "core.middleware.RefusalMiddleware",
    "core.middleware.reading_once",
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
_database = env.read("DATABASE_URL", env.database) or {
    "ENGINE": env.SQLITE,
    "NAME": UNO_DATA_DIR / "uno.sqlite3",
}
_pool_size = env.read("UNO_DATABASE_POOL", env.pool_size, "16")
if _database["ENGINE"] == env.SQLITE:
    _database["ENGINE"] = "config.sqlite"
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 5,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
    # Celery would otherwise open the file and read its schema again for every sweep.
    CELERY_DB_REUSE_MAX = 10_000
else:
    _database["ENGINE"] = "config.postgres"
    _database["OPTIONS"] = {
        "pool": {
            "min_size": 1,
            "max_size": _pool_size,
            "timeout": 5,
            # Giving up soon and starting again keeps the pool from waiting ever longer between tries.
            "reconnect_timeout": 0.5,
            "reconnect_failed": ConnectionPool.check,
        },
        "connect_timeout": 3,
        **_database.get("OPTIONS", {}),
    }
DATABASES = {"default": _database}

# A frozen Redis would otherwise block its caller for good.
REDIS_TIMEOUTS = {"socket_timeout": 2, "socket_connect_timeout": 2}
CACHES: dict[str, dict[str, Any]]
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "config.compat.redis_cache.RedisCache",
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
# For {% cache %}: the parts of a page that are the same for everyone with the same language.
CACHES["template_fragments"] = {
    "BACKEND": f"django.core.cache.backends.{'dummy.DummyCache' if DEBUG else 'locmem.LocMemCache'}",
    "LOCATION": "template_fragments",
    "OPTIONS": {"MAX_ENTRIES": 1000},
}

# Clocks


def _every(seconds: float, task: str) -> dict[str, Any]:
    # A sweep that waited in the queue is dropped: a fresher one is behind it.
    return {"task": task, "schedule": seconds, "options": {"expires": max(seconds, 1.0)}}


CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS = REDIS_TIMEOUTS if REDIS_URL else {"polling_interval": 0.03}
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None
CELERY_BEAT_SCHEDULE = {
    "matches": _every(0.2, "gameplay.tasks.sweep"),
    "ended matches": _every(1, "gameplay.tasks.wrap_up"),
    "rooms": _every(1, "rooms.tasks.sweep"),
    "accounts": _every(10, "accounts.tasks.sweep"),
    "audit": {"task": "economy.tasks.audit", "schedule": crontab(hour=4, minute=0)},
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.logins.LimitedBackend"]
SESSION_ENGINE = "core.sessions"
PASSWORD_HASHERS = ["accounts.identity.hashers.Argon2InLine", "accounts.identity.hashers.PBKDF2InLine"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "accounts.identity.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.identity.forms.LoginForm",
    "signup": "accounts.identity.forms.SignupForm",
    "change_password": "accounts.identity.forms.ChangePasswordForm",
    "reset_password": "accounts.identity.forms.ResetPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
# Guests are logged in too, and may still register or log in.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
# accounts/limits.py has the limits.
ACCOUNT_RATE_LIMITS = False
ACCOUNT_EMAIL_VERIFICATION = "none"
# Children may share a parent's address.
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Together Uno] "

# E-mail

globals().update(env.read("EMAIL_URL", env.email, "dummymail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("UNO_EMAIL_FROM", "Together Uno <uno@localhost>")

# Language and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ko", "한국어"), ("zh-hans", "简体中文")]
LANGUAGE_COOKIE_AGE = 60 * 60 * 24 * 365
LOCALE_PATHS = [ASSETS_DIR / "locale"]
TIME_ZONE = CELERY_TIMEZONE = env.read("UNO_TIME_ZONE", env.time_zone, "UTC")

# Static files

STATIC_URL = "/static/"
STATIC_ROOT = UNO_DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
SERVESTATIC_USE_FINDERS = SERVESTATIC_USE_STATIC_ROOT = True
SERVESTATIC_USE_MANIFEST = False
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "config.storage.StaticStorage"},
}

# Logs

_log_level = env.one_of("UNO_LOG_LEVEL", "warning", "error", "info").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "config.operating.logs.TextFormatter"},
        "json": {"()": "config.operating.logs.JsonFormatter"},
    },
    "filters": {"repeats": {"()": "config.operating.logs.Repeats"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": env.one_of("UNO_LOG_FORMAT", "text", "json"),
            "filters": ["repeats"],
        }
    },
    "root": {"handlers": ["console"], "level": _log_level},
    "loggers": {
        # Django warns of every 4xx answer. Those are the visitor's news, not the operator's.
        "django": {"handlers": [], "level": "INFO" if _log_level == "INFO" else "ERROR"},
        # Below this, each sweep and each borrowed connection would be a line.
        "celery": {"level": "WARNING"},
        "psycopg": {"level": "WARNING"},
    },
}
