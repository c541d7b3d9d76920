"""The Compose file and the units, read by their own tools, and their commands run as a fleet."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import images
from clean_root import AS_CONTAINER
from containers import Container, new_address
from harness import ROOT
from packages import program

pytestmark = pytest.mark.xdist_group("roots")

UNITS = ROOT / "deploy/systemd"


def make_secrets(folder, *hosts):
    subprocess.run([ROOT / "deploy/make-secrets", folder, *hosts], check=True)
    return folder


def assert_runs_tests(cluster, secrets, coordinator, agent):
    coordinator.join(cluster, secrets / "tls.crt", (secrets / "submit.token").read_text())
    agent.wait_for("Connected")
    result = cluster.cli("run", cluster.project.test("home", 'Verify "Home" appears'))
    assert result.code == 0, result.output
    for container in [agent, coordinator]:
        container.terminate()
        assert container.finish().code == 0


def test_the_agents_image_has_every_browser_and_runtime(image):
    command = shlex.join(images.entry_point("agent")) + " demo --browser=chromium,firefox,webkit"
    assert "15 passed" in image.must(f"exec {command}", user="agent-qa", entry=AS_CONTAINER,
                                     env=images.instructions("agent", "ENV"))
    image.must("node --version; python3 --version; ffmpeg -version", user="agent-qa")
    # Without the image's variables, the browser is confined unasked.
    assert "11 of 11 passed" in image.must("agent-qa demo", user="agent-qa", entry=AS_CONTAINER)


def test_the_compose_file(image, cluster, project, tmp_path):
    address = new_address()
    folder = shutil.copytree(ROOT / "deploy/compose", tmp_path / "deploy/compose",
                             ignore=shutil.ignore_patterns("secrets"))
    secrets = make_secrets(folder / "secrets", "coordinator", address)
    model = json.loads(subprocess.check_output(
        [program("docker-compose", "docker-compose"), "config", "--format=json"], cwd=folder))

    def start(name, **options):
        service = model["services"][name]
        volumes = {item["target"]: tmp_path / item["source"] for item in service.get("volumes", [])}
        return Container(
            project, image, service["build"]["target"], name, service["command"],
            env=service.get("environment", {}), hosts={"coordinator": address},
            volumes=volumes | {path: tmp_path / name / path[1:]
                               for path in ["/tmp", "/home/agent-qa"]},
            read_only={item["target"]: model["secrets"][item["source"]]["file"]
                       for item in service["secrets"]}, **options)
    assert_runs_tests(cluster, secrets, start("coordinator", address=address), start("agent"))


def test_the_compose_file_with_postgresql(postgres, cluster, project, tmp_path):
    """The services' own commands, outside the images, with Debian's PostgreSQL."""
    folder = shutil.copytree(ROOT / "deploy/compose", tmp_path / "deploy/compose",
                             ignore=shutil.ignore_patterns("secrets"))
    addresses = {name: new_address() for name in ["coordinator", "standby"]}
    secrets = make_secrets(folder / "secrets", *addresses.values())
    model = json.loads(subprocess.check_output(
        [program("docker-compose", "docker-compose"), "--file=compose.yaml", "--file=postgres.yaml",
         "config", "--format=json"], cwd=folder))
    assert all(Path(secret["file"]).exists() for secret in model["secrets"].values())
    services = model["services"]
    assert not set(services["agent"]["networks"]) & set(services["postgres"]["networks"])
    ports = [port["published"] for name in addresses for port in services[name]["ports"]]
    assert len(set(ports)) == len(ports) == 4
    (secrets / "postgres.password").write_text(postgres.password)
    store = postgres.new_store()

    def start(name):
        for secret in services[name]["secrets"]:
            project.write(f"{name}/{secret['source']}", (secrets / secret["source"]).read_text())
        [volume] = services[name]["volumes"]
        places = {"/run/secrets": project.root / name, "0.0.0.0": addresses[name],
                  volume["target"]: tmp_path / volume["source"],
                  "agent_qa@postgres/agent_qa": f"qa@{postgres.address}/{store.name}"}
        replica = project.start(*(
            re.sub("|".join(places), lambda found: str(places[found[0]]), word)
            for word in services[name]["command"]))
        replica.wait_for("Listening")
        return replica
    first, _ = map(start, addresses)
    dialled = re.sub("[a-z]+", lambda found: addresses[found[0]],
                     services["agent"]["environment"]["AGENT_QA_COORDINATOR"])
    project.env |= {"AGENT_QA_TLS_CA": str(secrets / "tls.crt"), "AGENT_QA_COORDINATOR": dialled,
                    "AGENT_QA_TOKEN_FILE": str(secrets / "submit.token")}
    cluster.add_agent("one", via=dialled, env={"AGENT_QA_TOKEN_FILE": str(secrets / "agent.token")})
    first.popen.kill()
    result = project.cli("run", project.test("home", 'Verify "Home" appears'))
    assert result.code == 0, result.output


def test_the_systemd_units(image, cluster, project, tmp_path):
    verified = subprocess.run(
        ["systemd-analyze", "verify", "--man=no", "--recursive-errors=no", f"--root={image.path}",
         *(unit.name for unit in UNITS.iterdir())], capture_output=True, text=True)
    assert (verified.returncode, verified.stderr) == (0, "")
    address = new_address()
    secrets = make_secrets(tmp_path / "secrets", address)

    def start(name, env, **options):
        unit = (UNITS / f"agent-qa-{name}.service").read_text().replace("\\\n", "")

        def values(key):
            return re.findall(rf"^{key}=(.*)", unit, re.M)
        command = values("ExecStart")[0].replace("%d", "/run/credentials").replace("$OPTIONS", "")
        credentials = dict(line.split(":/etc/agent-qa/") for line in values("LoadCredential"))
        return Container(
            project, image, name, name, shlex.split(command)[1:], nested=True,
            env=env | dict(line.split("=") for line in values("Environment")),
            volumes={"/var/lib": tmp_path / f"{name}-state", "/tmp": tmp_path / f"{name}-tmp"},
            read_only={f"/run/credentials/{inside}": secrets / outside
                       for inside, outside in credentials.items()}, **options)
    assert_runs_tests(cluster, secrets, start("coordinator", {}, address=address), start(
        "agent", {"AGENT_QA_COORDINATOR": f"{address}:3472", "AGENT_QA_BROWSER_PATH": ""}))
