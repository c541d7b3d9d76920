"""The Helm chart, against a real API server, and its pods as processes in the image's root."""

import ipaddress
import json
import subprocess
from pathlib import Path

import pytest
import yaml

from cluster import add_hook, fetch
from containers import new_address, write_files
from harness import ROOT, wait_until
from kubernetes import CHART, UNVERIFIED, ApiServer, Pod, Release, secret_files
from packages import npm_package

pytestmark = pytest.mark.xdist_group("roots")

COORDINATOR = ("statefulset/qa-coordinator", "qa-coordinator-0")
SMALL = {"requests": {"cpu": "1", "memory": "2Gi"}, "limits": {"cpu": "1", "memory": "2Gi"}}
EVERYTHING = {
    "image": {"registry": "registry.example.com/qa", "pullSecrets": [{"name": "pull"}]},
    "listenHost": "[::]",
    "tls": {"secretName": "own-tls", "authorityKey": "tls.crt"},
    "tokens": {"secretName": "own-tokens"},
    "coordinator": {
        "publicUrl": "https://qa.example.com", "volume": {"storageClass": "fast"},
        "service": {"type": "LoadBalancer", "annotations": {"a": "b"}}, "args": ["--min-free=1Gi"],
        "s3": {"url": "https://s3.example.com/bucket/qa", "secretName": "s3"}},
    "pools": {
        "default": None,
        "2024": {"replicas": 0, "maxUnavailable": 1, "tolerations": [{"operator": "Exists"}]},
        "eu": {"labels": {"region": "eu: west"}, "slots": 4, "nodeSelector": {"zone": "eu"},
               "env": [{"name": "TZ", "value": "UTC"}],
               "autoscaling": {"enabled": True, "prometheusUrl": "http://prometheus:9090"}}},
    "networkPolicy": {"clients": [{"namespaceSelector": {"matchLabels": {"team": "ci"}}}],
                      "agentEgress": [{"to": [{"ipBlock": {"cidr": "192.0.2.0/24"}}]}]},
    "serviceMonitor": {"enabled": True, "labels": {"release": "prometheus"}},
}
REPLICAS = {"coordinator": {
    "postgres": {"url": "postgresql://qa@db/qa?sslmode=require", "secretName": "db",
                 "sharedClaim": "evidence"}}}
# Generated from the two projects' own definitions, which a bare API server does not have.
VALIDATORS = {"ScaledObject": ("keda", "2.0.0", "*V1alpha1ScaledObject.js"),
              "ServiceMonitor": ("prometheus-operator", "6.0.0", "*V1ServiceMonitor.js")}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ApiServer(tmp_path_factory.mktemp("kubernetes")) as started:
        yield started


def rendered(release, **values):
    return {(item["kind"], item["metadata"]["name"]): item
            for item in yaml.safe_load_all(release.helm("template", **values)) if item}


def faulty_fields(item):
    name, version, pattern = VALIDATORS[item["kind"]]
    [module] = npm_package(f"@kubernetes-models/{name}", version).glob(f"_schemas/{pattern}")
    return json.loads(subprocess.check_output(
        ["node", Path(__file__).with_name("faulty_fields.mjs"), module], input=json.dumps(item),
        text=True))


@pytest.mark.parametrize("values, level", [
    ({}, "restricted"), (EVERYTHING, "restricted"),
    ({"agents": {"sandbox": "nested"}}, "privileged"), (REPLICAS, "restricted")],
    ids=["default", "everything", "nested", "replicas"])
def test_the_api_server_accepts_the_chart(server, values, level):
    server.must("helm", "lint", "--strict", CHART, "--values=-", input=json.dumps(values))
    release = Release(server, level)
    built_in = [item for (kind, _), item in rendered(release, **values).items()
                if kind not in VALIDATORS]
    result = release.dry_run(built_in)
    assert (result.code, result.stdout.count("(server dry run)")) == (0, len(built_in)), result


def test_agents_are_kept_from_link_local_addresses(server):
    """Only the rendered policy is read."""
    def reaches(address, **values):
        policy = rendered(Release(server), **values)["NetworkPolicy", "qa-agents"]["spec"]
        assert "Egress" in policy["policyTypes"]
        assert all({port["port"] for port in rule["ports"]} == {53}
                   for rule in policy["egress"] if "to" not in rule)
        blocks = [peer["ipBlock"] for rule in policy["egress"] for peer in rule.get("to", [])
                  if "ipBlock" in peer]

        def holds(cidr):
            return ipaddress.ip_address(address) in ipaddress.ip_network(cidr)
        return any(holds(block["cidr"]) and not any(map(holds, block.get("except", [])))
                   for block in blocks)

    assert [reaches(address) for address in ("203.0.113.7", "2001:db8::7", "169.254.1.2",
                                             "fe80::7")] == [True, True, False, False]
    assert [reaches(address, networkPolicy=EVERYTHING["networkPolicy"])
            for address in ("192.0.2.7", "203.0.113.7")] == [True, False]


def test_the_dry_run_can_fail(server):
    release = Release(server)
    agents = rendered(release, agents={"sandbox": "nested"})["Deployment", "qa-default"]
    result = release.dry_run([agents])
    assert result.code != 0 and "violate PodSecurity" in result.stderr
    agents["spec"]["replica"] = 1
    assert 'unknown field "spec.replica"' in release.dry_run([agents]).stderr


def test_pools_scale_on_demand_in_slots(server):
    objects = rendered(Release(server), **EVERYTHING)
    assert {name: item["spec"].get("replicas") for (kind, name), item in objects.items()
            if kind in ("Deployment", "Secret")} == {"qa-2024": 0, "qa-eu": None}
    scaled, monitor = objects["ScaledObject", "qa-eu"], objects["ServiceMonitor", "qa-coordinator"]
    assert (faulty_fields(scaled), faulty_fields(monitor)) == ([], [])
    assert (scaled["spec"]["minReplicaCount"],
            scaled["spec"]["triggers"][0]["metadata"]["threshold"]) == (0, "4")
    assert 'pool_demand_slots{pool="eu",' in scaled["spec"]["triggers"][0]["metadata"]["query"]
    pod = objects["StatefulSet", "qa-coordinator"]["spec"]["template"]["spec"]
    assert [word for word in pod["containers"][0]["args"] if word.startswith("--pool")] == [
        "--pool=eu=40", "--pool-label=eu:region=eu: west"]
    scaled["spec"] |= {"coolDown": 1, "pollingInterval": "1"}
    assert set(faulty_fields(scaled)) == {"/spec/coolDown", "/spec/pollingInterval"}


@pytest.mark.parametrize("setting, complaint", [
    ("pools.eu.replica=3", "replica"),
    ("agents.autoscaling.enabled=true", "autoscaling needs `slots`"),
    ("agents.autoscaling.enabled=true,agents.slots=2", "needs autoscaling.prometheusUrl"),
    ("coordinator.s3.url=https://s3.example.com/b", "needs coordinator.s3.secretName"),
    ("coordinator.postgres.url=postgresql://db/qa", "sharedClaim for evidence"),
    ("coordinator.postgres.url=postgresql://db/qa,coordinator.postgres.sharedClaim=c",
     "needs coordinator.postgres.secretName"),
])
def test_bad_values_are_refused(server, setting, complaint):
    result = server.attempt("helm", "template", CHART, "--set", setting)
    assert result.code != 0 and complaint in result.stderr


def test_the_replicas_command_starts_on_postgresql(server, postgres, project, tmp_path):
    """With the pod's own arguments and Secrets, but outside the image."""
    release, store = Release(server), postgres.new_store()
    release.kubectl("create", "secret", "generic", "db",
                    f"--from-literal=password={postgres.password}")
    release.helm("install", listenHost=new_address(), coordinator={"postgres": {
        "url": store.options()[0].split("=")[1], "secretName": "db", "sharedClaim": "evidence"}})
    deployment = release.get("deployment", "qa-coordinator")["spec"]
    budget = release.get("poddisruptionbudget", "qa-coordinator")["spec"]
    assert (deployment["replicas"], budget["maxUnavailable"]) == (2, 1)
    assert budget["selector"] == deployment["selector"]
    pod = deployment["template"]["spec"]
    [container] = pod["containers"]
    mounts = {mount["name"]: mount["mountPath"] for mount in container["volumeMounts"]}
    for volume in pod["volumes"]:
        if "secret" in volume:
            write_files(tmp_path / mounts[volume["name"]][1:], secret_files(release, volume))
    replica = project.start(*(word.replace("=/", f"={tmp_path}/") for word in container["args"]))
    replica.wait_for('"Leading"(.|\n)*"Listening"')
    address = container["args"][2].removeprefix("--http=")
    path = container["readinessProbe"]["httpGet"]["path"]
    assert (path, fetch(f"https://{address}{path}", UNVERIFIED)[0]) == ("/storez", 200)


def test_an_upgrade_keeps_the_secrets(server):
    release = Release(server)
    advice = [line for line in release.helm("install").splitlines() if "get secret" in line]
    tls, tokens = release.secret("qa-tls"), release.secret("qa-tokens")
    assert server.must("sh", "-ec", "\n".join([*advice, "cat ca.crt; echo $AGENT_QA_TOKEN"])) == (
        f"{tls['ca.crt']}{tokens['submit.token']}\n")
    assert len(set(tokens.values())) == 4
    release.helm("upgrade", agents={"replicas": 5})
    assert release.secret("qa-tls") == tls
    release.helm("upgrade", tls={"hosts": ["qa.example.com"]})
    server.must("helm", "uninstall", "qa", "--namespace", release.namespace)
    renamed = release.secret("qa-tls")
    assert renamed["ca.crt"] == tls["ca.crt"] and renamed["tls.crt"] != tls["tls.crt"]
    assert release.secret("qa-tokens") == tokens


@pytest.fixture
def release(server):
    return Release(server)


@pytest.fixture
def service():
    return new_address()


@pytest.fixture
def start(project, image, release, service):
    return lambda workload, name: Pod(
        project, image, release, release.get(*workload.split("/")), name, service).ready()


@pytest.fixture
def install(release, service, start, cluster, project):
    """Installs the chart, and returns its coordinator, started."""
    def installed(**values):
        release.helm("install", tls={"hosts": [service]}, **values)
        coordinator = start(*COORDINATOR)
        coordinator.join(cluster, project.write("../ca.crt", release.secret("qa-tls")["ca.crt"]),
                         release.secret("qa-tokens")["submit.token"])
        return coordinator
    return installed


def test_the_default_values_run_the_demo_from_zero_agents(install, start, cluster, project):
    install()
    assert cluster.cli("nodes", "list", env={"AGENT_QA_TOKEN": ""}).code == 2
    demo = project.start("demo", cluster.option)
    wait_until(lambda: "agentqa_demand_slots 0\n" not in cluster.get("/metrics", UNVERIFIED)[1],
               "demand")
    start("deployment/qa-default", "one")
    result = demo.finish()
    assert result.code == 0 and "11 of 11 passed" in result.output, result.output
    assert "agentqa_demand_slots 0\n" in cluster.get("/metrics", UNVERIFIED)[1]


def test_a_rollout_in_the_middle_of_a_run_loses_nothing(install, start, cluster, gates):
    coordinator = install(agents={"resources": SMALL, "drainSeconds": 20})
    old = [start("deployment/qa-default", f"old-{index}") for index in range(2)]
    assert [node["slots"] for node in cluster.json("nodes", "list")["nodes"]] == [1, 1]
    run = cluster.run(gates.test("quick"), gates.test("slow"), "--require", "pool=default")
    gates.wait_for("quick")
    gates.wait_for("slow")

    start("deployment/qa-default", "new")
    for pod in old:
        pod.terminate()
    wait_until(lambda: not any(pod.passes("readinessProbe") for pod in old), "draining")
    assert all(pod.passes("livenessProbe") for pod in old)
    gates.open("quick")
    assert all(pod.ends_within_grace() for pod in old)
    gates.wait_for("slow", times=2)

    coordinator.terminate()
    assert coordinator.ends_within_grace()
    start(*COORDINATOR)
    gates.open()
    assert run.finish().code == 0, run.output
    assert cluster.outcomes(run.run_id) == {"quick": "passed", "slow": "passed"}
    assert {name: [node[:3] for node in nodes] for name, nodes in cluster.nodes_tried(
        run.run_id).items()} == {"quick": ["old"], "slow": ["old", "new"]}


def test_both_sandboxes_hide_the_token_from_hooks(install, start, cluster, project):
    install(pools={"walled": {"sandbox": "nested"}})
    project.test("hidden", 'Verify "Home" appears',
                 setup=[add_hook(project, "! cat /run/agent-qa/agent.token")])
    for pool in "default", "walled":
        pod = start(f"deployment/qa-{pool}", pool)
        result = cluster.cli("run", "--require", f"pool={pool}")
        # A nested pod has no PID namespace here, so killing it would orphan its agent.
        pod.terminate()
        assert result.code == 0, result.output
        assert pod.ends_within_grace()


def test_secrets_of_ones_own_and_a_bucket(release, service, start, cluster, project, site):
    secrets = cluster.home / "secrets"
    subprocess.run([ROOT / "deploy/make-secrets", secrets, service,
                    f"qa-coordinator.{release.namespace}.svc"], check=True)
    release.kubectl("create", "secret", "generic", "own", f"--from-file={secrets}")
    release.kubectl("create", "secret", "generic", "s3", "--from-literal=AWS_ACCESS_KEY_ID=ours",
                    "--from-literal=AWS_SECRET_ACCESS_KEY=unchecked")
    signatures = []

    def store(request):
        signatures.append(request.headers["Authorization"])
        site.pages[request.path] = ""
        site.answer(request)
    site.server.RequestHandlerClass.do_PUT = store
    release.helm("install", tls={"secretName": "own", "authorityKey": "tls.crt"},
                 tokens={"secretName": "own"},
                 coordinator={"s3": {"url": f"{site.url}/bucket", "secretName": "s3"}})
    start(*COORDINATOR).join(cluster, secrets / "tls.crt", (secrets / "submit.token").read_text())
    start("deployment/qa-default", "one")
    assert cluster.cli("run", project.test("fails", 'Verify "Missing" appears')).code == 1
    assert "Credential=ours/" in signatures[0]
