import pytest

from core.web_links import Link, pieces


def links_in(text):
    return [it for it in pieces(text) if isinstance(it, Link)]


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("https://example.org/a?b=1&c=2#d", "https://example.org/a?b=1&c=2#d"),
        ("Look: HTTP://Example.ORG/Tea.", "http://example.org/Tea"),
        ("(at www.example.org/tea), I think", "https://www.example.org/tea"),
        ("https://example.org/Rook_(game)!", "https://example.org/Rook_(game)"),
        ('"https://example.org/"onclick="x', "https://example.org/"),
        ("http://192.168.1.5:8000/join/", "http://192.168.1.5:8000/join/"),
        ("https://example.org/thé", "https://example.org/th%C3%A9"),
    ],
)
def test_a_link_is_found_without_the_punctuation_around_it(text, url):
    assert [link.url for link in links_in(text)] == [url]


@pytest.mark.parametrize(
    "text",
    [
        "javascript:alert(1)",
        "data:text/html,<b>",
        "ftp://example.org and ftp://www.example.org",
        "mailto:gran@example.org or gran@www.example.org",
        "Well.done, www. and http://",
        "https://bank.example@example.org/",
        "https://example.org\\.bank.example/",
        "https://example.org/\u202egpj.exe",
        "https://[oops",
        f"https://{'a' * 70}.org",
    ],
)
def test_anything_else_stays_words(text):
    assert list(pieces(text)) == [text]


def test_a_lookalike_host_is_spelled_out_and_only_a_path_is_cut_short():
    (link,) = links_in(f"https://www.ex\u0430mple.org/{'x' * 99}")

    assert link.host == "www.xn--exmple-4nf.org"
    assert link.url == f"https://{link.host}/{'x' * 99}"
    assert link.path == f"/{'x' * 28}…"
