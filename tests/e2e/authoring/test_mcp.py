"""`agent-qa mcp` and `agent-qa skills`."""

import base64
import json
import re

import pytest
import yaml

from harness import ROOT, Site, wait_until
from mcp_client import McpClient

SHOP = """<title>Shop</title><h1>Basket</h1>
<button onclick="console.log('paying'); this.after('Declined')">Pay now</button>"""
TEST = "name: Pay\ntarget: app\nsteps:\n  - Click Pay now\n  - Verify \"%s\" appears\n"
PRIVATE = """
plugins:
  - name: farm
    path: ./farm
    options: &shared {region: private-region}  # Ours.

# The end.
"""


@pytest.fixture
def mcp(project):
    client = McpClient(project)
    yield client
    client.close()


def test_an_agent_probes_writes_runs_and_mends_a_test(project, site, mcp):
    site.pages["/"] = SHOP
    probed = mcp.text("probe_page", url=site.url, steps=["Click Pay now"])
    assert '- button "Pay now"' in probed and "Declined" in probed

    mcp.text("write_test", path="tests/pay.yaml", content=TEST % "Paid")
    digest = mcp.json("start_run", patterns=["tests/pay.yaml"], waitSeconds=100)
    assert (digest["status"], digest["failed"]) == ("failed", 1)
    [cause] = digest["causes"]
    assert (cause["class"], cause["tests"][0]["step"]) == ("app", 2)

    run = {"runId": digest["runId"]}
    assert "log: paying" in mcp.text("get_run_evidence", **run, kind="console")
    [image] = mcp.call("get_run_evidence", **run, kind="screenshot")["content"]
    assert base64.b64decode(image["data"]).startswith(b"\x89PNG")
    assert mcp.text("get_run_evidence", **run, step=1).startswith("1 [passed] Click Pay now")
    assert mcp.call("get_run_evidence", **run, kind="screenshot", step=2)["content"] == [image]
    assert mcp.text("read_test", path="tests/pay.yaml") == TEST % "Paid"
    assert "path must be" in mcp.refusal("read_test", path="agent-qa.config.yaml")
    assert digest["runId"] in mcp.text("list_runs", verdict="failed")
    assert "Click Pay now" in mcp.text("get_run_overview", **run)

    mcp.text("refine_test", path="tests/pay.yaml", content=TEST % "Declined")
    assert mcp.json("start_run", waitSeconds=100)["status"] == "passed"


def test_a_page_stays_open_and_has_its_target_s_sign_in(project, site, mcp):
    site.pages["/"] = 200, {"Set-Cookie": "who=ann"}, "Welcome"
    site.pages["/own"] = lambda request: f"""<h1>Hello {request.headers["Cookie"]}</h1>
        <label for=a>Note</label><input id=a><a href=#><b>Read</b> more</a>
        <button onclick="this.after(++window.count)">Count</button><script>count = 40</script>"""
    assert project.cli("auth-state", "capture", "--name", "ann",
                       "--step", "Verify Welcome appears").code == 0
    assert "no page is open" in mcp.refusal("probe_page", steps=["Click Count"])
    page = mcp.text("probe_page", url="/own", authState="ann")
    assert [page.count(name) for name in ("Hello who=ann", "Note", "Read", "Count")] == [1] * 4
    assert "41" in mcp.text("probe_page", steps=["Click Count"])
    assert "Write:" in mcp.refusal("probe_page", steps=["Click the Cuont button"])
    assert "42" in mcp.text("probe_page", steps=["Click Count"])
    project.write(".env.secrets.local", "WORD=hunter22\n")
    typed = mcp.text("probe_page", steps=["Type {{secret:WORD}} into Note"])
    assert "[secret:WORD]" in typed and "hunter22" not in typed
    assert site.requests.count("/own") == 1
    mcp.text("close_page")
    assert "no page is open" in mcp.refusal("probe_page")

    explain = "explain", "--target", "app", "--auth-state", "ann", 'Verify "who=ann" appears'
    assert project.cli(*explain, "--url", "/own").code == 0
    with Site() as stranger:
        assert "not a page of the target" in project.cli(*explain, "--url", stranger.url).output
        assert stranger.requests == []


def test_an_agent_makes_a_project_and_tends_its_terms(project, site, mcp):
    (project.root / "agent-qa.config.yaml").unlink()
    mcp.text("init", url=site.url)
    assert site.url in mcp.text("get_config")
    project.write("agent-qa-knowledge/terms.yaml", {"terms": [
        {"words": "the zapper", "element": {"role": "button"}, "origin": "model"}]})
    assert "candidate" in mcp.text("list_terms")
    mcp.text("accept_term", words="the zapper")
    assert "accepted" in mcp.text("list_terms")
    mcp.text("forget_term", words="zapper")
    assert "no terms" in mcp.text("list_terms")


def test_a_run_goes_on_while_it_is_followed_and_can_be_cancelled(project, mcp):
    project.test("slow", 'Wait until "Never" appears')
    run = {"runId": mcp.json("start_run")["runId"]}
    wait_until(lambda: "Never" in str(mcp.json("get_run_digest", **run)["running"]), "its step")
    waiting = mcp.post("tools/call", {
        "name": "agent_qa_get_run_digest", "arguments": {**run, "waitSeconds": 600}})
    assert mcp.ask("ping")["result"] == {}
    mcp.send(json.dumps({"jsonrpc": "2.0", "method": "notifications/cancelled",
                         "params": {"requestId": waiting}}).encode())
    mcp.text("cancel_run", **run)
    assert mcp.json("get_run_digest", **run, waitSeconds=100)["status"] == "cancelled"


def test_only_valid_tests_are_written_and_only_where_tests_go(project, mcp, tmp_path):
    kept = project.write("tests/kept.yaml", TEST % "Paid")
    (project.root / "tests/link").symlink_to(tmp_path)
    for path in ["../out.yaml", "tests/link/out.yaml", "agent-qa.config.yaml", "tests/run.sh"]:
        assert "path must be" in mcp.refusal("write_test", path=path, content=TEST)
    assert not (tmp_path / "out.yaml").exists()
    assert "exists" in mcp.refusal("write_test", path="tests/kept.yaml", content=TEST)
    assert "stepz" in mcp.refusal("refine_test", path="tests/kept.yaml", content="stepz: []")
    assert kept.read_text() == TEST % "Paid"
    mcp.refusal("write_test", path="tests/new.yaml", content="stepz: []")
    assert not (project.root / "tests/new.yaml").exists()


def test_plugin_entries_show_no_options_and_cannot_be_changed(project, mcp):
    before = yaml.safe_dump(project.config) + PRIVATE
    config = project.write("agent-qa.config.yaml", before)
    shown = mcp.json("get_config")
    assert shown["config"]["plugins"] == [{"name": "farm", "path": "./farm"}]
    assert "private-region" not in json.dumps(shown)
    for key, value in [("plugins.0.path", "./other"), ("registry.remotes", "[]"),
                       ("workspace.testMatch", "[a]\nplugins: []")]:
        mcp.refusal("change_config", operation="config.set", key=key, value=value)
    assert config.read_text() == before

    mcp.text("change_config", operation="config.set", key="use.timeout.expect", value="3s")
    for name in ["one", "two"]:
        mcp.text("change_config", operation="config.auth.set", name=name, model="some-model",
                 provider="openai-subscription")
    after = yaml.safe_load(config.read_text())
    assert after["use"]["timeout"]["expect"] == "3s"
    assert [plugin["name"] for plugin in after["plugins"]] == ["farm", "subscription"]
    assert [model["name"] for model in after["registry"]["llms"]] == ["one", "two"]
    assert "# Ours.\n" in config.read_text() and config.read_text().endswith("\n\n# The end.\n")


def test_bad_messages_are_answered_and_the_server_goes_on(mcp):
    for line, code in [(b"{oops", -32700), (b"\xff", -32700), (b"[]", -32600)]:
        mcp.send(line)
        assert mcp.receive()["error"]["code"] == code
    assert mcp.ask("resources/list")["error"]["code"] == -32601
    assert mcp.ask("tools/call", name="nothing")["error"]["code"] == -32602
    assert "runId is required" in mcp.refusal("get_run_digest")
    assert "there is no run" in mcp.refusal("get_run_digest", runId="r_none")
    assert '"patterns"' in mcp.refusal("validate", pattern=["x"])
    assert "may not start with" in mcp.refusal("validate", patterns=["--config=/other"])
    assert "no test matches" in mcp.refusal("start_run", patterns=["tests/none.yaml"])
    assert mcp.ask("initialize", protocolVersion="2025-03-26")["result"][
        "protocolVersion"] == "2025-03-26"


def test_an_agent_has_a_test_written_from_a_requirement(project, site, mcp):
    site.pages["/"] = SHOP
    project.write("pay.csv", "Title,Steps,Expected Result\nPay,Click Pay now,Declined appears\n")
    assert "1 of 1 tests passed" in mcp.text(
        "author_automate", files=["pay.csv"], url=site.url, format="yaml", approve=True)
    assert "Excellent" in mcp.text("author_score")


def test_docs_and_skills_name_the_tools_that_exist(mcp):
    tools = {tool["name"] for tool in mcp.ask("tools/list")["result"]["tools"]}

    def named(path):
        return set(re.findall(r"agent_qa_\w+", path.read_text()))

    assert named(ROOT / "docs/mcp.md") == tools
    for skill in (ROOT / "cli/templates/skills").rglob("*.md"):
        assert named(skill) <= tools, skill


def test_skills_are_installed_and_edits_are_kept(project):
    def states(*arguments):
        files = json.loads(project.cli("skills", *arguments, "--json").stdout)["files"]
        return {file["file"]: file["state"] for file in files}

    assert set(states().values()) == {"installed"}
    for skill in project.root.glob(".*/skills/*/SKILL.md"):
        front = yaml.safe_load(skill.read_text().split("---")[1])
        assert front["name"] == skill.parent.name and front["description"]
    edited = ".claude/skills/agent-qa-authoring/SKILL.md"
    project.write(edited, "Mine")
    assert states()[edited] == states("uninstall")[edited] == "kept"
    assert list(project.root.glob(".*/skills/*/*")) == [project.root / edited]
    assert states("--force", "--agents", "claude-code")[edited] == "updated"
    assert not list(project.root.glob(".agents/skills/*"))
