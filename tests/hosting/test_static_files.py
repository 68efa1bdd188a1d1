"""Static files, from a real server."""

from pathlib import Path

import requests
from django.contrib.staticfiles import finders

NAME = "admin/img/search.svg"


def test_a_file_is_served_whole_in_part_or_not_again(site):
    url, content = f"{site.url}/static/{NAME}", Path(finders.find(NAME)).read_bytes()

    whole = requests.get(url, headers={"Accept-Encoding": "gzip"})
    part = requests.get(url, headers={"Accept-Encoding": "identity", "Range": "bytes=2-9"})
    again = requests.get(url, headers={"If-None-Match": whole.headers["ETag"]})

    assert (whole.content, whole.headers["Content-Encoding"]) == (content, "gzip")
    assert whole.headers["Content-Type"] == "image/svg+xml"
    assert (part.status_code, part.content) == (206, content[2:10])
    assert (again.status_code, again.content) == (304, b"")
    assert requests.head(url).ok
    assert requests.post(url).status_code == 405
    assert requests.get(f"{url}x").status_code == 404
    assert "Traceback" not in site.log
