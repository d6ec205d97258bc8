"""The options of `minerace serve`, as operators and their scripts give them."""

import pytest
from click.testing import CliRunner

from minerace.cli.exposure import read_exposure
from minerace.cli.serve import serve


@pytest.mark.parametrize(
    ("arguments", "public_url", "base_path"),
    [
        ([], None, ""),
        (["--base-path", " games/mines/ "], None, "/games/mines"),
        (["--public-url", " HTTPS://example.org/mines/ "], "https://example.org/mines/", "/mines"),
        (["--public-url", "http://[::1]:80/", "--base-path", "a"], "http://[::1]:80/a/", "/a"),
        (["--public-url", "https://example.org/a", "--base-path", "/"], "https://example.org/a/", ""),
    ],
)
def test_the_public_address_and_the_base_path_complete_each_other(arguments, public_url, base_path):
    exposure = read_exposure(serve.make_context("serve", list(arguments)).params)
    assert (exposure.public_url, exposure.base_path) == (public_url, base_path)


@pytest.mark.parametrize(
    ("flag", "value", "advice"),
    [
        ("--host", "", "--host is blank"),
        ("--host", "J\udcf6rg", "an address of this machine"),
        ("--password", "", "--password is blank"),
        ("--metrics-token", " ", "--metrics-token is blank"),
        ("--public-url", "http://example.org:port", "such as https://example.org"),
        ("--public-url", "http://[::::]", "such as https://example.org"),
        ("--public-url", "http://[::1]/?a", "such as https://example.org"),
        ("--public-url", "https://me:secret@example.org", "such as https://example.org"),
        ("--public-url", "https://example.org/<b>", "--public-url takes a path"),
        ("--keep-replay-days", "nan", "not a number"),
    ],
    ids=ascii,
)
def test_a_blank_or_malformed_option_starts_no_server(flag, value, advice):
    # If the option got through, the store would be refused next.
    result = CliRunner().invoke(serve, ["--port", "0", "--redis", "nowhere", flag, value])
    assert result.exit_code != 0
    assert advice in result.stderr


def test_an_empty_variable_counts_as_unset(monkeypatch):
    monkeypatch.setenv("MINERACE_PASSWORD", "")
    monkeypatch.setenv("MINERACE_HOST", "")
    options = serve.make_context("serve", []).params
    assert (options["host"], read_exposure(options).password) == ("127.0.0.1", None)
