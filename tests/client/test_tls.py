import tempfile
import traceback

import pytest
from cryptography.hazmat.primitives import serialization

import dicehall
from dicehall import Tls
from tests.harness import Replica
from tests.harness.certificates import Certificates


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return Certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="module")
def strangers(tmp_path_factory):
    return Certificates(tmp_path_factory.mktemp("certificates"))


@pytest.fixture(scope="module")
def secure(files, redis_server, tmp_path_factory):
    directory = tmp_path_factory.mktemp("replica")
    options = {"redis_url": redis_server.url, "tls": files, "forked": True}
    with Replica(directory, prefix="client-tls", **options) as replica:
        yield replica


def mutual(files, **changes):
    return Tls(**{"ca": files.ca, "cert": files.client_cert, "key": files.client_key} | changes)


def failure(client):
    with pytest.raises(dicehall.Unreachable) as caught:
        client.get_game("any")
    return caught.value.message


def test_calls_and_watches_go_over_mutual_tls(connect, secure, files):
    client = connect(secure.address, tls=mutual(files))
    game = client.create_trictrac()
    game.resign(0)
    assert [update.winner for update in game.watch()] == [1]
    assert client.health()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_read_the_same_however_they_were_saved(
    secure, files, tmp_path, monkeypatch, encoding
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))  # A key is never copied.
    resaved = {}
    for name, file in vars(mutual(files)).items():
        resaved[name] = tmp_path / name
        resaved[name].write_text(f"# Tanúsítvány\n{file.read_text()}", encoding, newline="\r\n")
    with dicehall.Client(secure.address, tls=Tls(**resaved)) as client:
        assert client.health()


def test_one_file_may_hold_the_certificate_and_its_key(secure, files, tmp_path):
    both = tmp_path / "both.pem"
    both.write_bytes(files.client_key.read_bytes() + files.client_cert.read_bytes())
    with dicehall.Client(secure.address, tls=mutual(files, cert=both, key=both)) as client:
        assert client.health()


def test_another_authority_is_not_trusted(connect, secure, files, strangers):
    client = connect(secure.address, tls=mutual(files, ca=strangers.ca), timeout=1)
    assert "not from a trusted authority" in failure(client)


def test_each_other_failed_handshake_names_its_likely_cause(secure, service, files, strangers):
    cases = [
        (secure, Tls(), "not from a trusted authority"),
        (secure, None, "may want TLS"),
        (secure, Tls(ca=files.ca), "client certificate"),
        (secure, mutual(strangers, ca=files.ca), "client certificate"),
        (secure, mutual(files, key=strangers.client_key), "not that of its certificate"),
        (service, Tls(), "does not speak TLS"),
    ]
    for replica, tls, cause in cases:
        with dicehall.Client(replica.address, tls=tls, timeout=1) as client:
            assert cause in failure(client)


@pytest.mark.parametrize("kind", [dicehall.Client, dicehall.AsyncClient])
def test_an_unusable_file_is_named_at_once(kind, files, tmp_path):
    empty, cut, cut_key = tmp_path / "empty", tmp_path / "cut", tmp_path / "cut-key"
    empty.touch()
    cut.write_bytes(files.ca.read_bytes()[:200])
    cut_key.write_bytes(files.client_key.read_bytes()[:100])
    key = serialization.load_pem_private_key(files.client_key.read_bytes(), None)
    passphrase = serialization.BestAvailableEncryption(b"sesame")
    locked = {
        tmp_path / "pkcs8": serialization.PrivateFormat.PKCS8,
        tmp_path / "traditional": serialization.PrivateFormat.TraditionalOpenSSL,
    }
    for path, form in locked.items():
        path.write_bytes(key.private_bytes(serialization.Encoding.PEM, form, passphrase))
    cases = [
        ("ca", tmp_path / "missing", "cannot read"),
        ("ca", tmp_path, "cannot read"),
        ("ca", empty, "certificate in PEM"),
        ("ca", cut, "certificate in PEM"),
        ("cert", files.client_key, "certificate in PEM"),
        ("key", empty, "private key in PEM"),
        ("key", files.client_cert, "private key in PEM"),
        ("key", cut_key, "private key in PEM"),
        *(("key", path, "passphrase") for path in locked),
    ]
    for name, path, cause in cases:
        with pytest.raises(ValueError, match=cause) as caught:
            kind("127.0.0.1:1", tls=mutual(files, **{name: path}))
        assert str(path) in str(caught.value)
        assert "BEGIN" not in "".join(traceback.format_exception(caught.value))
    with pytest.raises(ValueError, match="give both"):
        kind("127.0.0.1:1", tls=mutual(files, key=None))
    with pytest.raises(TypeError, match=r"dicehall\.Tls"):
        kind("127.0.0.1:1", tls=True)
