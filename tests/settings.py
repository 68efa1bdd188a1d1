import os
import tempfile

os.environ["DATA_DIR"] = tempfile.mkdtemp(prefix="kitchen-table-tests-")

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
