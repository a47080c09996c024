"""Redis URLs. Nothing here connects."""

import pytest
from redis.asyncio.connection import SSLConnection

from dicehall_server.storage.redis import url


@pytest.mark.parametrize(
    ("text", "layout", "addresses", "database"),
    [
        ("redis://a", "single", [("a", 6379)], 0),
        ("valkey://[::1]:7/3", "single", [("::1", 7)], 3),
        ("unix:///run/a%20b.sock?db=2", "single", [("/run/a b.sock", 0)], 2),
        ("redis+sentinel://a,b:7/games/4", "sentinel", [("a", 26379), ("b", 7)], 4),
        ("redis+cluster://a,[::1]:7/0", "cluster", [("a", 6379), ("::1", 7)], 0),
    ],
)
def test_a_url_names_its_layout_hosts_and_database(text, layout, addresses, database):
    read = url.read(text)
    assert (read.layout, read.addresses) == (layout, addresses)
    assert read.connection(addresses[0]).db == database


@pytest.mark.parametrize("scheme", ["rediss", "REDISS", "valkeys", "rediss+cluster"])
def test_a_second_s_means_tls(scheme):
    assert isinstance(url.read(f"{scheme}://a").connection(("a", 1)), SSLConnection)


def test_sentinels_get_their_own_login_and_never_that_of_the_primary():
    plain = "redis+sentinel://ann:p%40ss%2F@a/games/2"
    both = url.read(plain + "?sentinel_username=sam&sentinel_password=w%26rd")
    connections = [
        both.connection(("a", 1)),
        both.connection(("a", 1), to_sentinel=True),
        url.read(plain).connection(("a", 1), to_sentinel=True),
    ]
    logins = [(each.username, each.password, each.db) for each in connections]
    assert logins == [("ann", "p@ss/", 2), ("sam", "w&rd", 0), (None, None, 0)]
    assert "p@ss" not in repr(both)
    assert "w&rd" not in repr(both)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("http://:secret@a", "must start with"),
        ("secret", "must start with"),
        ("unix://:secret@", "path of the socket"),
        ("redis://:secret@a,b", "several hosts"),
        ("redis://:secret@a:port", "HOST:PORT"),
        ("redis://:secret@a:65536", "HOST:PORT"),
        ("redis://:secret@[::1", "HOST:PORT"),
        ("redis://ann:secret", "HOST:PORT"),
        ("redis://:secret@a/one", "database"),
        ("redis+cluster://:secret@a/1", "0 in a Cluster"),
        ("redis+sentinel://:secret@a", "primary's name"),
        ("redis://:secret#1@a", "percent-encoded"),
        ("redis://ann:12?secret@a", "percent-encoded"),
        ("redis+sentinel://:12/secret@a", "percent-encoded"),
        ("redis://:se[secret]@a", "malformed"),
        ("redis://a?socket_connect_timeout=secret", "malformed"),
        ("redis://a?pasword=secret", "option"),
        ("redis://:secret@a?ssl_ca_certs=ca.pem", "option"),
        ("rediss://a?ssl_cert_reqs=secret", "option"),
        ("redis://a?retry=secret", "option"),
    ],
)
def test_a_bad_url_is_refused_with_its_cause_and_without_its_password(text, cause):
    with pytest.raises(ValueError, match=cause) as caught:
        url.read(text)
    assert "secret" not in str(caught.value)


def test_serve_refuses_a_bad_url_in_one_line(start_replica):
    with pytest.raises(AssertionError, match="cannot use --redis-url") as caught:
        start_replica(redis="redis://:hunter2@127.0.0.1:port")
    (output,) = caught.value.__notes__
    assert len(output.splitlines()) == 1
    assert "hunter2" not in output
