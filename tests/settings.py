"""The real settings, kept away from the developer's own data and services."""

import atexit
import os
import shutil
import tempfile

_data = tempfile.mkdtemp(prefix="uno-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("UNO_") or name in ("REDIS_URL", "EMAIL_URL")]:
    del os.environ[_name]
os.environ["UNO_DATA_DIR"] = _data
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.mkdir(f"{_data}/static")  # noqa: PTH102

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASE_URL, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Every test client loads the middleware, which would list all the static files.
SERVESTATIC_USE_FINDERS = False
if not DATABASE_URL:
    # A file, as in production: threads lock each other out of SQLite's shared memory databases.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/test.sqlite3"}
# A name that leads nowhere (RFC 6761).
UNO_PUSH_HOSTS = ["push.test"]
