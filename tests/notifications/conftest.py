from tests.support.mail import mail_server  # noqa: F401
from tests.support.push import push_service  # noqa: F401
