from types import SimpleNamespace

import pytest

from tests.deploy.programs import program, run


@pytest.fixture(scope="session")
def tls(tmp_path_factory):
    """A certificate for 127.0.0.1 with its key, and the authority that signed it."""
    folder = tmp_path_factory.mktemp("tls")
    (folder / "openssl.cnf").write_text(
        "[req]\ndistinguished_name = name\n[name]\n"
        "[ca]\nbasicConstraints = critical,CA:true\nkeyUsage = keyCertSign\nsubjectKeyIdentifier = hash\n"
        "[leaf]\nsubjectAltName = IP:127.0.0.1\nauthorityKeyIdentifier = keyid\n"
    )
    request = "req -config openssl.cnf -newkey rsa:2048 -nodes -sha256"
    for arguments in (
        f"{request} -x509 -extensions ca -subj /CN=authority -keyout ca.key -out ca.pem",
        f"{request} -subj /CN=leaf -keyout leaf.key -out leaf.csr",
        "x509 -req -sha256 -in leaf.csr -CA ca.pem -CAkey ca.key -set_serial 2"
        " -extfile openssl.cnf -extensions leaf -out leaf.pem",
    ):
        run(program("openssl"), *arguments.split(), cwd=folder)
    return SimpleNamespace(
        ca=str(folder / "ca.pem"), certificate=str(folder / "leaf.pem"), key=str(folder / "leaf.key")
    )
