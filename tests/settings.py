import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("WENBAN_")]:
    del os.environ[name]
os.environ["WENBAN_HOME"] = tempfile.mkdtemp(prefix="wenban-test-")
os.environ["WENBAN_AUTO_TRAIN"] = "off"
# To run the tests on a PostgreSQL server instead of SQLite.
os.environ["WENBAN_DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
atexit.register(shutil.rmtree, os.environ["WENBAN_HOME"], ignore_errors=True)

from chatbot.settings import *  # noqa: E402, F403
from chatbot.settings import DATABASE_URL, DATABASES, HOME  # noqa: E402

if not DATABASE_URL:
    # A file, so that server threads and the test see one database.
    DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Every test comes from one address. Those of the limits set their own.
CHAT_PER_MINUTE = ADDRESS_PER_MINUTE = 100_000
