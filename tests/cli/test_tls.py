import json
import os
import re
import shlex

import pytest

from dicehall_cli.connection.remote import Remote
from tests.cli.command import complaint, output
from tests.harness import Replica, free_port, wait_until
from tests.harness.certificates import Certificates


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return Certificates(tmp_path_factory.mktemp("my certificates"))


@pytest.fixture(scope="module")
def secure(files, redis_server, tmp_path_factory):
    directory = tmp_path_factory.mktemp("replica")
    options = {"redis_url": redis_server.url, "tls": files, "forked": True}
    with Replica(directory, prefix="cli-tls", **options) as replica:
        yield replica


@pytest.fixture
def serve_one_way(start, files, redis_server):
    """Start a service that asks for no client certificate, and give its address."""

    def serve(cert, key):
        address = f"127.0.0.1:{free_port()}"
        store = ["--redis-url", redis_server.url, "--prefix", "cli-tls"]
        start("serve", "--listen", address, *store, "--tls-cert", cert, "--tls-key", key)
        return address

    return serve


def join_lines(text):
    return [shlex.split(line) for line in re.findall(r"(?m)^  dicehall (join .*)", text)]


def test_the_printed_lines_join_over_mutual_tls_from_another_folder(
    run, secure, files, monkeypatch, tmp_path
):
    variables = {
        "DICEHALL_SERVER": secure.address,
        "DICEHALL_TLS_CA": os.path.relpath(files.ca),
        "DICEHALL_CLIENT_CERT": os.path.relpath(files.client_cert),
        "DICEHALL_CLIENT_KEY": os.path.relpath(files.client_key),
    }
    white, _, spectator = join_lines(output(run("new", "trictrac", env=variables)))
    monkeypatch.chdir(tmp_path)
    output(run(*white, stdin="resign\n"))
    assert "Black wins" in output(run(*spectator))


def test_bare_tls_trusts_the_usual_roots(run, serve_one_way, files):
    address = serve_one_way(files.server_cert, files.server_key)
    roots = {"GRPC_DEFAULT_SSL_ROOTS_FILE_PATH": str(files.ca)}
    text = output(run("new", "trictrac", "--server", address, env=roots | {"DICEHALL_TLS": "1"}))
    white, *_ = join_lines(text)
    assert white[-1] == "--tls"
    assert "Black wins" in output(run(*white, stdin="resign\n", env=roots))


def test_a_certificate_for_another_name_is_refused(run, serve_one_way, files):
    address = serve_one_way(files.client_cert, files.client_key)
    words = ["health", "--server", address, "--tls-ca", files.ca, "--timeout", 1]
    wait_until(lambda: "another host name" in complaint(run(*words)), timeout=30)


def test_each_mistake_is_one_line_that_says_what_to_check(run, secure, service, files, tmp_path):
    mine = ["--client-cert", files.client_cert, "--client-key", files.client_key]
    cases = [
        (secure, [], "Try --tls"),
        (secure, [*mine, "--tls-ca", Certificates(tmp_path).ca], "Check --tls-ca"),
        (secure, ["--tls-ca", files.ca], "Check --client-cert"),
        (service, ["--tls"], "does not speak TLS"),
        (secure, ["--tls-ca", "absent.pem"], "cannot read 'absent.pem'"),
        (secure, mine[:2], "give both"),
    ]
    for replica, flags, advice in cases:
        assert advice in complaint(run("list", "--server", replica.address, "--timeout", 1, *flags))


def test_the_key_of_another_certificate_is_named_after_grpcs_own_log(run, secure, files):
    flags = ["--client-cert", files.client_cert, "--client-key", files.server_key]
    result = run("list", "--server", secure.address, "--timeout", 1, "--tls-ca", files.ca, *flags)
    assert result.returncode == 1
    assert result.stderr.endswith("is not that of its certificate. Check --client-key.\n")


def test_empty_variables_are_unset(cli):
    names = "TLS", "TLS_CA", "CLIENT_CERT", "CLIENT_KEY", "TOKEN_FILE", "TIMEOUT"
    assert output(cli("health", env={f"DICEHALL_{name}": "" for name in names})) == "SERVING\n"


def test_a_key_or_a_token_can_come_from_a_file(run, start_replica, tmp_path):
    key, seat = tmp_path / "key", tmp_path / "seat"
    key.write_text("sesame\r\n", "utf-16")
    address = start_replica("--api-keys", "sesame").address
    env = {"DICEHALL_SERVER": address, "DICEHALL_TOKEN_FILE": str(key)}
    made = json.loads(output(run("new", "trictrac", "--json", env=env)))
    seat.write_text(made["seatTokens"][1] + "\n")
    output(run("act", made["game"]["id"], "resign", "--token-file", seat, env=env))
    assert "White wins" in output(run("join", "--token-file", seat, env=env))
    assert "White wins" in output(run("join", made["spectatorToken"], env=env))


def test_a_bad_token_file_is_one_line_that_does_not_repeat_it(cli, tmp_path):
    file = tmp_path / "key"
    assert "cannot read" in complaint(cli("list", "--token-file", file))
    for content in ["\n", "#my-secret\n", "my-secret\nanother\n", "my-secret # mine\n"]:
        file.write_text(content)
        line = complaint(cli("list", "--token-file", file))
        assert "must hold one key" in line
        assert "my-secret" not in line
    assert "not both" in complaint(cli("list", "--token-file", file, "--token", "sesame"))


def test_a_token_file_may_have_comments(tmp_path):
    (tmp_path / "key").write_text("# for staging\r\n\r\nsesame\r\n", encoding="utf-16")
    assert Remote(token_file=str(tmp_path / "key")).read_token() == "sesame"
