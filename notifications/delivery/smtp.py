"""Django's SMTP backend, trusting certifi's authorities as well as the computer's own.

On macOS, python.org's Python knows none until its "Install Certificates" has been run.
"""

import ssl
from functools import cached_property

import certifi
from django.core.mail.backends import smtp


class EmailBackend(smtp.EmailBackend):
    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        context.load_verify_locations(certifi.where())
        return context
