"""TLS, secrets in files, and the port for probes."""

import grpc
import pytest
from grpc_health.v1.health_pb2 import HealthCheckRequest, HealthCheckResponse
from grpc_health.v1.health_pb2_grpc import HealthStub

from dicehall import v1
from dicehall.v1.game_service_pb2_grpc import GameServiceStub
from dicehall_server.config import Config, StartupError
from dicehall_server.runtime.credentials import read_credentials
from tests.harness import RedisServer, clean_environment, free_port
from tests.harness.certificates import Certificates
from tests.harness.forked import run_forked
from tests.server.api import Api, refused

DIRECT = [("grpc.enable_http_proxy", 0)]
SAVED_AS = ["utf-8-sig", "utf-16"]


@pytest.fixture
def files(tmp_path):
    return Certificates(tmp_path)


def resave(path, encoding):
    path.write_text(path.read_text(), encoding=encoding, newline="\r\n")


def code_of(channel):
    with channel, pytest.raises(grpc.RpcError) as caught:
        GameServiceStub(channel).GetGame(v1.GetGameRequest(game_id="none"), timeout=30)
    return caught.value.code().name


def test_mutual_tls_lets_in_only_its_own_authoritys_clients(start_replica, files, tmp_path_factory):
    address = start_replica(tls=files).address
    other = Certificates(tmp_path_factory.mktemp("other"))
    ca, strangers = files.ca.read_bytes(), (other.client_key, other.client_cert)

    def code_with(credentials):
        return code_of(grpc.secure_channel(address, credentials, DIRECT))

    assert code_with(files.credentials()) == "NOT_FOUND"
    assert code_with(grpc.ssl_channel_credentials(ca)) == "UNAVAILABLE"
    theirs = grpc.ssl_channel_credentials(ca, *(file.read_bytes() for file in strangers))
    assert code_with(theirs) == "UNAVAILABLE"
    assert code_of(grpc.insecure_channel(address, DIRECT)) == "UNAVAILABLE"


@pytest.mark.parametrize("workers", [1, 2])
def test_the_port_for_probes_has_health_in_plaintext_and_nothing_else(
    start_replica, files, workers
):
    probes = f"127.0.0.1:{free_port()}"
    start_replica("--health-listen", probes, "--workers", workers, tls=files)
    channel = grpc.insecure_channel(probes, DIRECT)
    reply = HealthStub(channel).Check(HealthCheckRequest(service="liveness"), wait_for_ready=True)
    assert reply.status == HealthCheckResponse.SERVING
    assert code_of(channel) == "UNIMPLEMENTED"


@pytest.mark.parametrize("encoding", SAVED_AS)
def test_secrets_come_from_files_however_saved(start_replica, files, tmp_path, encoding):
    keys, password = tmp_path / "keys", tmp_path / "password"
    keys.write_text("old-key\nnew-key\n")
    password.write_text("hunter 2/@\n")
    for path in keys, password, files.server_cert, files.server_key:
        resave(path, encoding)
    with RedisServer(tmp_path) as redis:
        redis.client().config_set("requirepass", "hunter 2/@")
        flags = "--api-keys-file", keys, "--redis-password-file", password
        api = Api(start_replica(*flags, redis=redis, tls=files))
        assert api.using("new-key").get(api.using("old-key").create()).id
        with refused("BAD_CREDENTIALS"):
            api.create()
    assert "hunter" not in api.replica.log()


@pytest.mark.parametrize("encoding", ["utf-8", *SAVED_AS])
@pytest.mark.parametrize("setting", ["api_keys", "read_keys"])
def test_comments_and_blank_lines_are_no_keys(tmp_path, setting, encoding):
    text = "# production keys\n\n one \n  #old, clé\nt#wo=\n"
    (tmp_path / "keys").write_text(text, encoding=encoding, newline="\r\n")
    for given in {f"{setting}_file": tmp_path / "keys"}, {setting: text}, {setting: "one, t#wo=,"}:
        assert getattr(read_credentials(Config(**given)), setting) == ("one", "t#wo=")


@pytest.mark.parametrize(
    "line", ["sesame # ours", "sesame two", "sesame,#two", "sesamé", "ses\tame"]
)
def test_anything_else_on_a_line_is_refused_by_its_number(tmp_path, line):
    text = f"# keys\none\n{line}\n"
    (tmp_path / "keys").write_text(text, encoding="utf-8")
    for config in Config(api_keys_file=tmp_path / "keys"), Config(read_keys=text):
        with pytest.raises(StartupError, match="line 3 must hold") as refusal:
            read_credentials(config)
        assert "ses" not in str(refusal.value)


@pytest.mark.parametrize(
    ("setting", "text", "complaint"),
    [
        ("api_keys_file", "# none yet\n\n", "holds no key"),
        ("api_keys_file", "one,two\n", "line 1 must hold one key"),
        ("redis_password_file", "# none\n# yet\n", "holds no password"),
        ("redis_password_file", "one\n\ntwo\n", "line 3 is a second password"),
    ],
)
def test_a_file_with_too_few_or_too_many_secrets_is_refused(tmp_path, setting, text, complaint):
    (tmp_path / "file").write_text(text)
    with pytest.raises(StartupError, match=complaint):
        read_credentials(Config(**{setting: tmp_path / "file"}))


@pytest.mark.parametrize(("text", "password"), [("# ours\n\na, b\n", "a, b"), ("#a b\n", "#a b")])
def test_a_password_may_follow_a_comment_or_look_like_one(tmp_path, text, password):
    (tmp_path / "file").write_text(text)
    assert (
        read_credentials(Config(redis_password_file=tmp_path / "file")).redis_password == password
    )


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--api-keys-file missing", "cannot read 'missing'"),
        ("--api-keys-file empty", "'empty' is empty"),
        ("--api-keys-file /dev/zero", "too large"),
        ("--api-keys ,", "--api-keys holds no key"),
        ("--api-keys a --api-keys-file ca.pem", "not both"),
        ("--redis-url redis://:a@127.0.0.1:1 --redis-password-file password", "keep one"),
        ("--tls-cert localhost.pem", "--tls-cert needs --tls-key"),
        ("--tls-client-ca ca.pem", "--tls-client-ca needs --tls-cert"),
        (
            "--tls-cert localhost.key --tls-key localhost.key",
            "--tls-cert: 'localhost.key' does not hold",
        ),
        ("--tls-cert localhost.pem --tls-key localhost.pem", "--tls-key must hold"),
        ("--tls-cert localhost.pem --tls-key client.test.key", "not a usable key"),
        ("--metrics-listen 9464", "--metrics-listen takes HOST:PORT"),
        ("--metrics-listen 127.0.0.1:{taken}", "another address with --metrics-listen"),
        ("--health-listen 127.0.0.1:{taken}", "another address with --health-listen"),
    ],
)
def test_a_bad_setting_is_named(redis_server, files, tmp_path, flags, complaint):
    (tmp_path / "empty").write_text("\n")
    (tmp_path / "password").write_text("b\n")
    variables = {"DICEHALL_REDIS_URL": redis_server.url, "DICEHALL_LISTEN": "127.0.0.1:0"}
    flags = flags.format(taken=redis_server.port).split()
    env = clean_environment(variables)
    result = run_forked(["serve", *flags], stdin="", env=env, timeout=60, cwd=tmp_path)
    assert result.returncode == 1
    assert complaint in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr
