import re
import subprocess

import pytest
import yaml

import dicehall
from dicehall import v1
from tests.deploy import dockerfile
from tests.harness import CHECKOUT, wait_until
from tests.harness.http_stub import HttpStub
from tests.harness.toolchains import require

SECRET = {"api-keys": "back-end-key\n", "redis-password": "valkey/p@ssword"}
PROBES = "startupProbe", "readinessProbe", "livenessProbe"


def build(folder):
    require("kustomize")
    command = ["kustomize", "build", CHECKOUT / "deploy/kubernetes" / folder]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.fixture(scope="module")
def objects():
    built = yaml.safe_load_all(build("valkey"))
    return {(each["kind"], each["metadata"]["name"]): each for each in built}


def pod_of(workload):
    pod = workload["spec"]["template"]["spec"]
    (container,) = pod["containers"]
    return pod, container


def environment_of(container, objects):
    env = {}
    for source in container.get("envFrom", []):
        env |= objects["ConfigMap", source["configMapRef"]["name"]]["data"]
    for each in container.get("env", []):
        env[each["name"]] = each.get("value") or SECRET[each["valueFrom"]["secretKeyRef"]["key"]]
    return env


def secret_files_of(pod, container):
    secrets = {volume["name"] for volume in pod["volumes"] if "secret" in volume}
    folders = [each["mountPath"] for each in container["volumeMounts"] if each["name"] in secrets]
    return {f"{folder}/{key}": text for folder in folders for key, text in SECRET.items()}


def passing_probes(container, running):
    def passes(probe):
        with dicehall.Client(running.address(probe["port"])) as kubelet:
            return kubelet.health(probe.get("service", ""))

    return {name for name in PROBES if passes(container[name]["grpc"])}


@pytest.mark.parametrize("folder", ["base", "valkey"])
def test_the_manifests_fit_the_strict_schemas(folder, tmp_path):
    require("kubernetes-validate")
    file = tmp_path / "manifests.yaml"
    file.write_text(build(folder))
    command = ["kubernetes-validate", "--strict", file]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
    # A kind that it does not know gets only a warning.
    assert result.stdout.count(" passed ") == len(list(yaml.safe_load_all(file.read_text())))


def test_each_object_points_at_its_own_pods(objects):
    workloads = [objects["Deployment", "dicehall"], objects["StatefulSet", "dicehall-valkey"]]

    def selected(selector):
        labels = [each["spec"]["template"]["metadata"]["labels"] for each in workloads]
        return [
            w for w, has in zip(workloads, labels, strict=True) if selector.items() <= has.items()
        ]

    for workload in workloads:
        service = objects["Service", workload["metadata"]["name"]]["spec"]
        assert selected(service["selector"]) == [workload]
        ports = {each["name"]: each["containerPort"] for each in pod_of(workload)[1]["ports"]}
        assert all(ports[each["targetPort"]] == each["port"] for each in service["ports"])
    budget = objects["PodDisruptionBudget", "dicehall"]["spec"]
    assert selected(budget["selector"]["matchLabels"]) == workloads[:1]
    scaled = objects["HorizontalPodAutoscaler", "dicehall"]["spec"]["scaleTargetRef"]
    assert objects[scaled["kind"], scaled["name"]] == workloads[0]


def test_the_pods_own_settings_serve_a_game_and_pass_their_probes(objects, start_network):
    require("valkey-server", "valkey-cli")
    deployment = objects["Deployment", "dicehall"]
    pod, container = pod_of(deployment)
    _, store = pod_of(objects["StatefulSet", "dicehall-valkey"])
    with start_network("dicehall", "dicehall-valkey") as network:
        service = network.run(
            "dicehall",
            dockerfile.COMMAND[:1] + container.get("args", dockerfile.COMMAND[1:]),
            port=container["startupProbe"]["grpc"]["port"],
            env=dockerfile.ENVIRONMENT | environment_of(container, objects),
            files=secret_files_of(pod, container),
        )
        assert passing_probes(container, service) == {"startupProbe", "livenessProbe"}

        env = environment_of(store, objects)
        command = [re.sub(r"\$\((\w+)\)", lambda at: env[at[1]], word) for word in store["args"]]
        valkey = network.run_valkey("dicehall-valkey", command, env)
        wait_until(lambda: valkey.passes(store["readinessProbe"]["exec"]["command"]))
        wait_until(lambda: passing_probes(container, service) == set(PROBES))

        ports = {each["name"]: each["containerPort"] for each in container["ports"]}
        assert service.open_ports() == set(ports.values())
        address = service.address(ports["grpc"])
        with dicehall.Client(address) as stranger, pytest.raises(dicehall.BadCredentials):
            stranger.create_trictrac()
        with dicehall.Client(address, token=SECRET["api-keys"].strip()) as client:
            game = client.create_trictrac()
            assert game.resign(0).winner == 1
        browser = HttpStub(f"http://{service.address(ports['http'])}")
        login = [("authorization", f"Bearer {game.spectator_token}")]
        assert browser.GetGame(v1.GetGameRequest(game_id=game.id), login).game.state.version == 1

        scraped = deployment["spec"]["template"]["metadata"]["annotations"]["prometheus.io/port"]
        assert "CreateGame" in service.metrics(int(scraped))
        assert service.stop() == 0
