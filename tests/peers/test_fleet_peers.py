"""The coordinator against programs that share no code with it: grpcurl and SeaweedFS."""

import base64
import hashlib
import json
import subprocess

import pytest

from harness import ROOT, Process, free_ports, wait_until
from packages import program

HEALTH_PROTO = """
syntax = "proto3";
package grpc.health.v1;
service Health { rpc Check(HealthCheckRequest) returns (HealthCheckResponse); }
message HealthCheckRequest { string service = 1; }
message HealthCheckResponse {
  enum ServingStatus { UNKNOWN = 0; SERVING = 1; NOT_SERVING = 2; }
  ServingStatus status = 1;
}
"""


def split_json(text):
    messages, text = [], text.strip()
    while text:
        message, end = json.JSONDecoder().raw_decode(text)
        messages.append(message)
        text = text[end:].strip()
    return messages


class Grpcurl:
    def __init__(self, cluster):
        self.cluster = cluster
        self.program = program("grpcurl", "grpcurl")
        (cluster.home / "health.proto").write_text(HEALTH_PROTO)

    def command(self, method, headers=()):
        files = [f"agentqa/v1/{name}.proto" for name in ["runs", "nodes", "blobs"]]
        return [self.program, "-plaintext", "-max-time", "120", "-import-path", ROOT / "proto",
                "-import-path", self.cluster.home, "-proto", "health.proto",
                *(word for file in files for word in ["-proto", file]),
                *(word for header in headers for word in ["-H", header]),
                "-d", "@", self.cluster.address,
                method if method.startswith("grpc") else f"agentqa.v1.{method}"]

    def attempt(self, method, *messages, headers=()):
        return subprocess.run(self.command(method, headers), capture_output=True, text=True,
                              input="\n".join(map(json.dumps, messages)))

    def call(self, *arguments, **options):
        done = self.attempt(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return split_json(done.stdout)

    def refusal(self, *arguments, **options):
        done = self.attempt(*arguments, **options)
        assert done.returncode != 0, done.stdout
        return done.stderr


@pytest.fixture
def grpcurl(cluster):
    return Grpcurl(cluster.start())


def job(url, step='Verify "Home" appears', **fields):
    return {"target": {"platform": "web", "url": url},
            "tests": [{"info": {"name": "home"}, "steps": [{"text": step}]}], **fields}


def test_grpcurl_submits_a_run_and_follows_it(cluster, grpcurl, site):
    assert grpcurl.call("grpc.health.v1.Health/Check", {}) == [{"status": "SERVING"}]
    cluster.add_agent("one")
    submission = [{"header": {"runId": "r_outside", "submissionKey": "k"}},
                  {"jobs": [job(site.url)]}]
    for _ in range(2):
        assert grpcurl.call("Runs/Submit", *submission)[0]["id"] == "r_outside"
    events = [event for batch in grpcurl.call("Runs/Watch", {"run": {"runId": "r_outside"}})
              for event in batch["events"]]
    assert [event["verdict"]["outcome"] for event in events if "verdict" in event] == [
        "OUTCOME_PASSED"]
    assert events[-1]["runFinished"]["outcome"] == "OUTCOME_PASSED"
    assert len(grpcurl.call("Runs/List", {})[0]["runs"]) == 1


def test_bad_requests_are_refused_without_harm(cluster, grpcurl, site):
    version = "protocol version 9 and the coordinator version 1"
    assert version in grpcurl.refusal("Runs/List", {}, headers=["agentqa-protocol: 9"])
    for method, message, complaint in [
        ("Nodes/Connect", {"hello": {"protocolVersion": 9}}, f"the agent speaks {version}"),
        ("Runs/Submit", {"header": {"protocolVersion": 9}}, version),
        ("Runs/Submit", {"jobs": [job(site.url)]}, "needs a header"),
        ("Runs/Submit", {"header": {"jobCount": 2}, "jobs": [job(site.url)]}, "1 of 2 jobs"),
        ("Runs/Submit", {"header": {}, "jobs": [job(site.url, "x" * 20_000)]}, "16 KiB"),
        ("Runs/Submit", {"header": {}, "jobs": [job(site.url, placement={"after": [0]})]},
         "earlier jobs"),
        ("Runs/Submit", {"header": {}, "jobs": [job(site.url, files=[{"digest": "../store.db"}])]},
         "not been uploaded"),
        ("Runs/Submit", {"header": {"buildTag": "x" * (65 << 20)}}, "larger than max"),
        ("Blobs/Get", {"digest": "../../store.db"}, "has no blob"),
        ("Blobs/Put", {"project": "../other"}, "a project's name"),
    ]:
        assert complaint in grpcurl.refusal(method, message), method
    assert grpcurl.call("Runs/List", {}) == [{}]
    cluster.stop()


def test_an_agent_uses_only_the_jobs_that_it_holds(cluster, grpcurl, project, site):
    def token(role):
        made = project.cli("tokens", "create", role, "--role", role, "--data-dir", cluster.data)
        return [f"authorization: Bearer {made.stdout.strip()}"]
    agent, submitter = token("agent"), token("submit")

    def chunk(text):
        return {"data": base64.b64encode(text).decode()}
    own, other = (grpcurl.call("Blobs/Put", chunk(text), headers=submitter)[0]["digest"]
                  for text in [b"own", b"other"])
    grpcurl.call("Runs/Submit", {"header": {"runId": "r_held"}, "jobs": [
        job(site.url, files=[{"path": "own", "digest": own}])]}, headers=submitter)
    lease = {"runId": "r_held", "attempt": 1}
    holder = {"nodeId": "holder", "lease": lease}

    def hello(node, *leases):
        return {"hello": {"protocolVersion": 1, "nodeId": node, "slots": 1, "leases": leases}}
    # The lease outlasts the stream by some seconds, so each check renews it first.
    grpcurl.attempt("Nodes/Connect", hello("holder"), headers=agent)

    def as_holder(method, message):
        grpcurl.attempt("Nodes/Connect", hello("holder", lease), headers=agent)
        return grpcurl.attempt(method, message, headers=agent)
    assert split_json(as_holder("Blobs/Get", {"digest": own, "holder": holder}).stdout) == [
        chunk(b"own")]
    assert as_holder("Blobs/Put", chunk(b"evidence") | {"holder": holder}).returncode == 0
    for method, message in [
        ("Blobs/Get", {"digest": other, "holder": holder}),
        ("Blobs/Get", {"digest": own}),
        ("Blobs/Get", {"digest": own, "holder": holder | {"nodeId": "stranger"}}),
        ("Blobs/Put", chunk(b"x")),
        ("Blobs/Put", chunk(b"x") | {"holder": holder | {"lease": lease | {"attempt": 2}}}),
    ]:
        assert "PermissionDenied" in as_holder(method, message).stderr, message

    def end(outcome):
        return {"reports": [{"lease": lease, "number": 1, "event": {
            "attemptFinished": {"results": [{"outcome": outcome}]}}}]}
    grpcurl.attempt("Nodes/Connect", hello("stranger"), end("OUTCOME_PASSED"), headers=agent)
    grpcurl.attempt("Nodes/Connect", hello("holder", lease), end("OUTCOME_FAILED"),
                    end("OUTCOME_PASSED"), headers=agent)
    run = grpcurl.call("Runs/List", {}, headers=submitter)[0]["runs"][0]
    assert (run["outcome"], run["failed"], run.get("passed")) == ("OUTCOME_FAILED", 1, None)


@pytest.fixture
def bucket(cluster, project):
    weed = program("seaweedfs", "weed")
    identities = project.write("s3.json", json.dumps({"identities": [{
        "name": "qa", "credentials": [{"accessKey": "qa-key", "secretKey": "qa-secret"}],
        "actions": ["Admin", "Read", "Write"]}]}))
    options = [f"{part}.port{kind}" for part in ["master", "volume", "filer", "s3"]
               for kind in ["", ".grpc"]]
    ports = dict(zip(options, free_ports(len(options))))
    server = Process(
        [weed, "server", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", f"-dir={cluster.home}", "-s3",
         f"-s3.config={identities}", "-s3.port.iceberg=0",
         "-master.telemetry=false", "-master.volumeSizeLimitMB=16",
         *(f"-{option}={port}" for option, port in ports.items())],
        cluster.home / "weed.log", cwd=cluster.home)
    project.processes.append(server)
    server.wait_for("Start Seaweed S3 API Server")

    def shell(command):
        master = f"127.0.0.1:{ports['master.port']}.{ports['master.port.grpc']}"
        return subprocess.run([weed, "shell", f"-master={master}"], input=command,
                              capture_output=True, text=True, timeout=60).stdout
    wait_until(lambda: "evidence" in shell("s3.bucket.create -name evidence\ns3.bucket.list"),
               "the bucket")
    return f"http://127.0.0.1:{ports['s3.port']}/evidence/fleet", shell


def test_evidence_in_s3(bucket, cluster, grpcurl, project):
    url, shell = bucket
    keys = {"AWS_ACCESS_KEY_ID": "qa-key", "AWS_SECRET_ACCESS_KEY": "qa-secret"}
    cluster.add_agent("one")
    on_disk = cluster.cli("run", project.test("away", 'Verify "Away" appears')).run_id
    cluster.stop()
    refused = project.cli("coordinator", "--listen", cluster.address, "--data-dir", cluster.data,
                          "--s3-url", url, env=keys | {"AWS_SECRET_ACCESS_KEY": "wrong"})
    assert refused.code == 2 and "403 SignatureDoesNotMatch" in refused.stderr, refused.output

    cluster.start("--s3-url", url, env=keys)
    before = set(cluster.data.glob("blobs/default/*/*"))
    project.configure(registry={"targets": {"app": {"url": f"http://{cluster.http}/healthz"}}})
    in_s3 = cluster.cli("run").run_id
    assert set(cluster.data.glob("blobs/default/*/*")) == before
    for run_id in [on_disk, in_s3]:
        picture = project.root / cluster.json("runs", "download", run_id)["files"][1]
        digest = project.report(run_id, cluster.option)["tests"][0]["result"]["failedStep"][
            "screenshot"]
        assert hashlib.sha256(picture.read_bytes()).hexdigest() == digest
    listing = f"fs.ls /buckets/evidence/fleet/default/{digest[:2]}"
    assert digest in shell(listing)

    megabyte = {"data": base64.b64encode(bytes(range(256)) * 4096).decode()}
    name = grpcurl.call("Blobs/Put", *[megabyte] * 12)[0]
    fetched = b"".join(base64.b64decode(part["data"]) for part in grpcurl.call("Blobs/Get", name))
    assert fetched == bytes(range(256)) * 4096 * 12

    cluster.stop()
    cluster.start("--s3-url", url, "--keep-for", "1ms", env=keys)
    wait_until(lambda: digest not in shell(listing), "retention to reach the bucket")
