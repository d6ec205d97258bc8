import pytest

from minerace_client import Address

LOCAL, PREFIXED = "http://localhost:8765", "https://example.org/games/mines"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("localhost:8765", Address(LOCAL)),
        (" LocalHost\n", Address(LOCAL)),
        ("HTTP://localhost:8765/", Address(LOCAL)),
        ("ws://localhost:8765/ws", Address(LOCAL)),
        ("localhost:8765/solo#top", Address(LOCAL)),
        ("http://localhost:80", Address("http://localhost")),
        ("192.168.1.5", Address("http://192.168.1.5:8765")),
        ("[::1]:9000", Address("http://[::1]:9000")),
        ("example.org:8765", Address("http://example.org:8765")),
        ("example.org/games/mines/", Address(PREFIXED)),
        ("wss://example.org:443/games/mines/ws", Address(PREFIXED)),
        ("https://bücher.example/für uns", Address("https://xn--bcher-kva.example/f%C3%BCr%20uns")),
        (f"<{PREFIXED}/r/ab3-k9q/?from=chat>.", Address(PREFIXED, room="ab3-k9q")),
        (f"{PREFIXED}/screen/AB3", Address(PREFIXED, room="AB3")),
        (f"{PREFIXED}/t/ab3-k9q?screen=1", Address(PREFIXED, tournament="ab3-k9q")),
        ("https://example.org/t/mines", Address("https://example.org/t/mines")),
        (f"{PREFIXED}/s/AB3K9QAB3K9Q", Address(PREFIXED)),
        ("https://example.org/s/mines", Address("https://example.org/s/mines")),
        (f"{PREFIXED}/g/XYZ", Address(PREFIXED, game="XYZ")),
        (f"{PREFIXED}/c/XYZ?seat=2", Address(PREFIXED, game="XYZ", seat=2)),
        (f"{PREFIXED}/api/games/XYZ.evf?seat=0", Address(PREFIXED, game="XYZ", seat=0)),
    ],
)
def test_addresses_and_links_as_people_give_them(text, expected):
    assert Address.parse(text) == expected


def test_the_base_path_is_in_every_address_made():
    address = Address.parse(PREFIXED)
    assert (address.room_link("AB3"), address.game_link("XYZ")) == (f"{PREFIXED}/r/AB3", f"{PREFIXED}/g/XYZ")


@pytest.mark.parametrize(
    "text",
    ["", "ftp://host", "host:port", "host:99999", "two words", "http://", "[::1", "a..b", "host/J\udcf6rg"],
)
def test_anything_else_is_refused_with_an_example(text):
    with pytest.raises(ValueError, match="such as localhost:8765"):
        Address.parse(text)


@pytest.mark.parametrize("text", ["https://me:secret@example.org", "https://me:secret@example.org:port"])
def test_a_password_in_an_address_is_refused_without_repeating_it(text):
    with pytest.raises(ValueError, match="password") as refusal:
        Address.parse(text)
    assert "secret" not in str(refusal.value)
