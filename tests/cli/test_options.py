"""The options of `minerace serve`, as operators and their scripts give them."""

import pytest
from click import ClickException
from click.testing import CliRunner

from minerace.cli.serving.exposure import read_exposure
from minerace.cli.serving.serve import serve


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
    exposure = read_exposure(serve.make_context("serve", list(arguments)).params, {})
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
        ("--allow-origin", "https://*.example.org", "--allow-origin takes a site"),
        ("--password-file", "/no/such/file", "Cannot read --password-file"),
        ("--keep-replay-days", "nan", "not a number"),
    ],
    ids=ascii,
)
def test_a_blank_or_malformed_option_starts_no_server(flag, value, advice):
    # If the option got through, the store would be refused next.
    result = CliRunner().invoke(serve, ["--port", "0", "--redis", "nowhere", flag, value])
    assert result.exit_code != 0
    assert advice in result.stderr


@pytest.mark.parametrize(
    ("variable", "value", "name", "expected"),
    [
        ("HOST", "", "host", "127.0.0.1"),
        ("PORT", "tcp://10.0.0.5:8765", "port", 8765),
        ("PORT", "tcp://[fd00::5]:80", "port", 8765),
        ("PORT", "9000", "port", 9000),
        *(
            ("NO_RATE_LIMITS", no, "no_rate_limits", False)
            for no in ("false", "False ", "0", "no", "off", " ")
        ),
        *(("NO_RATE_LIMITS", yes, "no_rate_limits", True) for yes in ("true", "1", "YES")),
    ],
)
def test_a_variable_means_what_it_says(monkeypatch, variable, value, name, expected):
    monkeypatch.setenv(f"MINERACE_{variable}", value)
    assert serve.make_context("serve", []).params[name] == expected


@pytest.mark.parametrize(
    ("variable", "value", "advice"),
    [
        ("MINERACE_PASSWORD", "", "set but empty"),
        ("MINERACE_PASSWORD_FILE", "", "set but empty"),
        ("MINERACE_PASWORD", "sesame", "Name it MINERACE_PASSWORD."),
        ("MINERACE_PASS", "sesame", "Name it MINERACE_PASSWORD."),
        ("minerace_password", "sesame", "Name it MINERACE_PASSWORD."),
        ("MINERACE_NO_RATE_LIMITS", "never", "not a valid boolean"),
    ],
)
def test_a_variable_that_would_leave_the_server_open_starts_none(variable, value, advice):
    result = CliRunner().invoke(serve, ["--port", "0", "--redis", "nowhere"], env={variable: value})
    assert result.exit_code != 0
    assert advice in result.stderr


def password_in(file, *arguments):
    options = serve.make_context("serve", ["--password-file", str(file), *arguments]).params
    return read_exposure(options, {}).password


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_password_comes_whole_from_a_file_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "password").write_bytes("$é #same\r\n".encode(encoding))
    assert password_in(tmp_path / "password") == "$é #same"


@pytest.mark.parametrize(
    ("content", "arguments", "advice"),
    [
        (b"\n", [], "has 0"),
        (b"a\nb", [], "has 2"),
        (b"\xe9", [], "UTF-8"),
        (b"a", ["--password=b"], "not both"),
    ],
)
def test_a_password_file_that_leaves_doubt_is_refused(tmp_path, content, arguments, advice):
    (tmp_path / "password").write_bytes(content)
    with pytest.raises(ClickException, match=advice):
        password_in(tmp_path / "password", *arguments)
