"""The database, the caches and the clocks."""

import ssl
from typing import Any
from urllib.parse import urlsplit

from celery.schedules import crontab
from django.utils.crypto import salted_hmac
from psycopg_pool import ConnectionPool

from config import data_folder
from config import environment as env
from config.settings.base import DEBUG, REDIS_URL, SECRET_KEY, UNO_DATA_DIR

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database = env.read("DATABASE_URL", env.database) or {
    "ENGINE": env.SQLITE,
    "NAME": UNO_DATA_DIR / data_folder.DATABASE,
}
_pool_size = env.read("UNO_DATABASE_POOL", env.pool_size, "16")
if _database["ENGINE"] == env.SQLITE:
    _database["ENGINE"] = "config.sqlite"
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 5,
        # On macOS, a plain sync leaves the data in the disk's own cache. Elsewhere fullfsync does nothing.
        # Each thread would fill 2 MB of cache as the file grows, and any other thread's commit empties it.
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA cache_size=-512"
        ),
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

# Sites may share a Redis, whose channels ignore the database number, so all that one puts there has its
# name. The name leaves out hosts, which each of a site's machines may spell in its own way.
_own = f"{_database['NAME']} {urlsplit(REDIS_URL).path.strip('/') or 0}"
_name_in_redis = f"uno-{salted_hmac('redis', _own, SECRET_KEY, algorithm='sha256').hexdigest()[:12]}"
# A frozen Redis would otherwise block its caller for good.
REDIS_TIMEOUTS = {"socket_timeout": 2, "socket_connect_timeout": 2}
CACHES: dict[str, dict[str, Any]]
if REDIS_URL:
    CACHES = {
        "default": {
            "BACKEND": "config.compat.redis_cache.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": _name_in_redis,
            "OPTIONS": REDIS_TIMEOUTS,
        }
    }
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [{"address": REDIS_URL, **REDIS_TIMEOUTS}], "prefix": _name_in_redis},
        }
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "config.compat.memory_cache.MemoryCache",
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
CELERY_TASK_DEFAULT_QUEUE = _name_in_redis
if REDIS_URL.lower().startswith("rediss:"):
    # Unlike the cache and the bus, the broker would accept any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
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
    "notifications": _every(1, "rooms.tasks.notify"),
    "accounts": _every(10, "accounts.tasks.sweep"),
    "backup": _every(60, "config.tasks.back_up"),
    "audit": {"task": "config.tasks.audit", "schedule": crontab(hour=4, minute=0)},
}
