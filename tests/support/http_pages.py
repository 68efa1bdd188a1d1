"""Pages and forms over real HTTP, for tests that need a server but no browser."""

import requests
from requests.adapters import HTTPAdapter

from tests.support.markup import parsed
from tests.support.tables import PASSWORD


class Visitor(requests.Session):
    def __init__(self, url, *, verify=True, source=None):
        super().__init__()
        self.url, self.verify, self.trust_env = url, verify, False
        if source:  # Another loopback address, to come from another home.
            adapter = HTTPAdapter()
            adapter.init_poolmanager(1, 1, source_address=(source, 0))
            self.mount(url, adapter)

    def request(self, method, url, **options):
        return super().request(method, self.url + url, **{"timeout": 30} | options)

    def submit(self, path, *, to=None, **fields):
        """Opens the page, and sends its form as a browser would."""
        token = parsed(self.get(path).text).select_one("[name=csrfmiddlewaretoken]")["value"]
        data = {"csrfmiddlewaretoken": token, **fields}
        return self.post(to or path, data, headers={"Origin": self.url}, allow_redirects=False)

    def sign_up(self, name):
        return self.submit("/accounts/signup/", username=name, password1=PASSWORD)

    def sign_in(self, name, password=PASSWORD):
        return self.submit("/accounts/login/", login=name, password=password)

    @property
    def is_signed_in(self):
        return self.get("/accounts/", allow_redirects=False).status_code == 200
