from tests.support.browsing import Visitor


def test_a_body_past_the_limit_is_refused_with_the_limit_and_the_site_goes_on(site):
    visitor = Visitor(site.url)
    megabyte = b"x" * 2**20

    for body in (megabyte * 3, iter([megabyte] * 3)):  # With its length given, and in chunks.
        answer = visitor.post("/accounts/login/", body)
        assert (answer.status_code, "2.5 MB" in answer.text) == (413, True)

    assert visitor.sign_up("Guest").status_code == 302
