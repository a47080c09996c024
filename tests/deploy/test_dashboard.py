"""The dashboard and the alerts, against a Prometheus that scrapes a real replica and archiver."""

import json
import re
import time
import urllib.parse
import urllib.request
from contextlib import suppress

import pytest
import yaml

import dicehall
from tests.archive.archiver import API_KEY, READ_KEY, Archiver
from tests.harness import CHECKOUT, free_port, wait_until
from tests.harness.process import ServerProcess
from tests.harness.toolchains import require

ALERTS = CHECKOUT / "deploy/alerts.yaml"
PANELS = json.loads((CHECKOUT / "deploy/dashboard.json").read_text())["panels"]
QUERIES = [query for panel in PANELS for query in panel["targets"]]


class Prometheus(ServerProcess):
    def __init__(self, directory, targets):
        require("prometheus")
        super().__init__(directory)
        config = {
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": [str(ALERTS)],
            "scrape_configs": [{"job_name": "any", "static_configs": [{"targets": targets}]}],
        }
        (directory / "prometheus.yaml").write_text(yaml.safe_dump(config))
        flags = ["--config.file=prometheus.yaml", "--storage.tsdb.path=data"]
        command = ["prometheus", *flags, f"--web.listen-address=127.0.0.1:{self.port}"]
        self._launch(command, lambda: self.has_said("Server is ready"))

    def series(self, expression):
        """The labels of each series that has a number now."""
        query = urllib.parse.urlencode({"query": expression.replace("$__rate_interval", "5m")})
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{self.port}/api/v1/query?{query}", timeout=30) as reply:
            found = json.load(reply)["data"]["result"]
        return [each["metric"] for each in found if each["value"][1] != "NaN"]

    def can_draw(self, query):
        """Whether a dashboard's query gives data, with the labels that its legend shows."""
        labels = set(re.findall(r"{{(\w+)}}", query.get("legendFormat", "")))
        return any(labels <= series.keys() for series in self.series(query["expr"]))


@pytest.fixture
def watched(start_replica, tmp_path):
    """A replica, and the Prometheus that scrapes it and its archiver."""
    targets = [f"127.0.0.1:{free_port()}" for _ in range(2)]
    replica = start_replica(
        *("--metrics-listen", targets[0], "--api-keys", API_KEY, "--read-keys", READ_KEY),
        # Nothing listens at this address, so every notice fails.
        *(
            "--webhook-url",
            f"http://127.0.0.1:{free_port()}/",
            "--webhook-secrets",
            "whsec_" + "A" * 32,
        ),
    )
    archive = f"sqlite:///{tmp_path}/archive.db"
    with (
        Archiver(tmp_path, replica.address, archive, flags=["--metrics-listen", targets[1]]),
        Prometheus(tmp_path, targets) as prometheus,
    ):
        yield replica, prometheus


def test_every_query_has_data_and_the_last_replicas_death_is_noticed(watched):
    replica, prometheus = watched
    rules = yaml.safe_load(ALERTS.read_text())["groups"][0]["rules"]
    # An alert's whole query is empty while all is well, so ask for the series that it reads.
    selectors = re.findall(r"dicehall_\w+(?:{.*?})?", " ".join(rule["expr"] for rule in rules))
    # Overload is not staged here, and that alert's series is born with the first refusal.
    empty = QUERIES + [{"expr": each} for each in selectors if "OVERLOADED" not in each]

    def play_and_ask():
        """A rate needs something to happen between two scrapes."""
        client.create_trictrac(turn_timeout=1, on_timeout="forfeit")
        time.sleep(0.5)
        empty[:] = [query for query in empty if not prometheus.can_draw(query)]
        return not empty

    with dicehall.Client(replica.address, token=API_KEY) as client, suppress(TimeoutError):
        wait_until(lambda: len(prometheus.series("up == 1")) == 2, 30)
        wait_until(play_and_ask, 40)
    assert empty == []

    down = 'ALERTS{alertname="DicehallDown"}'
    wait_until(lambda: not prometheus.series(down))
    replica.kill()
    wait_until(lambda: prometheus.series(down))
