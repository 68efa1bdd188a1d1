"""The secret in a link: random, stored with what it opens, and replaced by storing another."""

import secrets
from functools import partial

# A partial, so that a migration can name this default without importing the project.
new_token = partial(secrets.token_urlsafe, 16)
