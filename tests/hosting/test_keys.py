import secrets
from concurrent.futures import ThreadPoolExecutor

from hosting import keys


def test_those_who_start_together_get_one_key(tmp_path):
    def start(_):
        return keys.kept(tmp_path / "new", "door", secrets.token_hex)

    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(start, range(8)))) == 1


def test_each_site_has_a_secret_key_of_its_own_and_keeps_it(tmp_path):
    ours = keys.secret_key(tmp_path / "ours")

    assert keys.secret_key(tmp_path / "ours") == ours != keys.secret_key(tmp_path / "theirs")
    assert len(ours) >= 50
