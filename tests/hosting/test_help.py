from urllib.parse import urldefrag

import pytest
from django.contrib.staticfiles import finders

from accounts.models import User
from hosting import help_pages
from tests.support.markup import parsed

pytestmark = pytest.mark.django_db


def test_every_page_is_reached_from_the_first_and_every_link_has_its_heading(client):
    pages, links = {}, ["/help/"]
    for link in links:
        path, heading = urldefrag(link)
        if path not in pages:
            response = client.get(path)
            assert response.status_code == 200, link
            pages[path] = parsed(response.text).find(id="help")
            found = [it["href"] for it in pages[path].select("a:not(.still-stuck a)")]
            links += [path + it if it.startswith("#") else it for it in found]
        assert not heading or pages[path].find(id=heading), link

    assert len(pages) == len(help_pages.files())


def test_every_picture_is_a_static_file_and_is_described(settings):
    pages = [parsed(help_pages.page(name).html) for name in help_pages.files()]
    pictures = [it for page in pages for it in page("img")]

    assert pictures
    for picture in pictures:
        folder, _, file = picture["src"].removeprefix(settings.STATIC_URL).rpartition("/")
        assert finders.find(f"{folder}/{file.split('.')[0]}.jpg")
        assert picture["alt"]


def test_help_opened_from_a_table_leads_back_to_it_from_any_page(client):
    first = parsed(client.get("/help/?table=7").text)
    second = parsed(client.get(first.select_one("#help li a")["href"]).text)

    assert second.select_one("#help header [href='/tables/7/']")
    assert not parsed(client.get("/help/?table=seven").text).select("#help header a")


def test_a_page_that_help_lacks_is_not_found(client):
    assert client.get("/help/settings/").status_code == 404


def test_the_header_leads_to_each_part_of_the_site_and_marks_this_one(client, host):
    client.force_login(host)

    links = parsed(client.get("/help/bots/").text).select(".sections a")

    assert [it["href"] for it in links] == ["/", "/clubs/", "/pad/", "/help/"]
    assert [it["href"] for it in links if it.has_attr("aria-current")] == ["/help/"]


def test_contact_names_the_host_to_players_and_at_home_but_not_to_strangers(client, guest):
    User.objects.create_superuser("Rosalind", None, "tea and biscuits")
    at_home = {"REMOTE_ADDR": "192.168.1.9", "HTTP_HOST": "192.168.1.20"}
    by_a_tunnel = {"HTTP_X_FORWARDED_FOR": "93.184.216.34"}

    assert "Rosalind" in client.get("/contact/", **at_home).text
    assert "Rosalind" not in client.get("/contact/", **by_a_tunnel).text
    client.force_login(guest)
    assert "Rosalind" in client.get("/contact/", **by_a_tunnel).text
