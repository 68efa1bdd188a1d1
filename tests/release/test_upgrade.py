"""Every way from each release's data to today's code, each on a database of its own."""

import gzip

import psycopg
import pytest

from tests.hosting.backups.family import run, shell
from tests.release import first_checks, fixture, second_checks
from tests.release.upgraded_sites import AT_ITS_DATE, unpack_data_folder
from tests.support.processes import free_port


@pytest.fixture(params=fixture.RELEASES)
def release(request):
    return fixture.RELEASES[request.param]


@pytest.fixture
def on_sqlite(tmp_path):
    return {"DATA_DIR": tmp_path / "data", **AT_ITS_DATE}


@pytest.fixture
def on_postgresql(on_sqlite, postgresql, tmp_path):
    return on_sqlite | {"DATABASE_URL": postgresql.create_database(tmp_path.name)}


def check(release, site, *calls):
    """In that site's own process. Each of these checks ends with an audit."""
    code = "; checks.".join([f"from tests.release import {release.name}_checks as checks", *calls])
    assert shell(code, **site).count("found nothing wrong") == len(calls)


def check_and_play(release, site):
    mail = {"EMAIL_URL": f"smtp://127.0.0.1:{free_port()}"}
    check(release, site | mail, "all_is_there()", "life_goes_on()")


def test_a_data_folder_upgrades_and_its_games_go_on(release, on_sqlite):
    unpack_data_folder(release, on_sqlite["DATA_DIR"])

    run("migrate", **on_sqlite)

    check_and_play(release, on_sqlite)


def test_a_postgresql_database_upgrades_and_its_games_go_on(release, on_postgresql):
    with psycopg.connect(on_postgresql["DATABASE_URL"]) as database:
        database.execute(gzip.decompress(release.postgresql.read_bytes()))
    site = on_postgresql | {"SECRET_KEY": fixture.SECRET_KEY}

    run("migrate", **site)

    check_and_play(release, site)

    [backup] = site["DATA_DIR"].glob("backups/before-upgrade-*")
    home = site | {"DATA_DIR": site["DATA_DIR"] / "home", "DATABASE_URL": ""}
    run("restore", backup, **home)
    check(release, home, "the_copy_is_whole()")


def test_a_backup_restores_into_sqlite(release, on_sqlite):
    run("restore", release.backup, **on_sqlite)

    check(release, on_sqlite, "the_copy_is_whole()")


def test_a_backup_restores_into_postgresql(release, on_postgresql):
    run("restore", release.backup, **on_postgresql)

    check(release, on_postgresql, "the_copy_is_whole()")


def test_a_data_folder_moves_to_postgresql(release, on_postgresql):
    unpack_data_folder(release, on_postgresql["DATA_DIR"])

    run("move_to_postgres", **on_postgresql)

    check(release, on_postgresql, "the_copy_is_whole()")


def test_other_tests_can_open_the_first_site(first_site):
    table = first_site.table("changed hands")

    first_checks.site.every_row_is_kept()
    assert table.seats.get(position=0).user == first_site.user("Newcomer")
    assert first_site.browser("Newcomer").get(table.get_absolute_url()).status_code == 200


def test_other_tests_can_open_the_second_site(second_site):
    pad = second_site.pad("tie")

    second_checks.site.every_row_is_kept()
    assert second_site.member("Ann").club == second_site.club()
    assert second_site.browser("Host").get(pad.get_absolute_url()).status_code == 200
