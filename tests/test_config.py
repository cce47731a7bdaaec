import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from webapp.config import ConfigError, read_settings


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("UPCARD_DATA_DIR", "~nobody-here/x"),
        ("UPCARD_HOSTS", "https://"),
        ("UPCARD_HOSTS", "cards.*.example"),
        ("UPCARD_PREFIX", "/a b"),
        ("UPCARD_PREFIX", "/../x"),
        ("UPCARD_HTTPS", "perhaps"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, name, value):
    with pytest.raises(ConfigError, match=name):
        read_settings({"UPCARD_DATA_DIR": str(tmp_path), name: value})


@pytest.mark.parametrize(
    "given", [{"UPCARD_PREFIX": "cards/"}, {"UPCARD_PREFIX": "/cards"}, {"SCRIPT_NAME": "/cards"}]
)
def test_a_prefix_however_it_is_written(tmp_path, given):
    assert read_settings({"UPCARD_DATA_DIR": str(tmp_path)} | given).prefix == "/cards"


def test_many_starts_at_once_make_one_key_without_hard_links(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "link")
    with ThreadPoolExecutor(8) as pool:
        started = list(pool.map(read_settings, [{"UPCARD_DATA_DIR": str(tmp_path)}] * 8))
    assert {each.secret_key for each in started} == {(tmp_path / "secret_key").read_text()}
    assert sum(each.key_is_new for each in started) == 1
