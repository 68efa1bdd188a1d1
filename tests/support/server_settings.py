"""The product's settings, with a password hasher that is quick enough for tests."""

import gc

from config.settings import *  # noqa: F403

gc.set_threshold(50_000)  # Loading the site makes many objects and little garbage.

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
