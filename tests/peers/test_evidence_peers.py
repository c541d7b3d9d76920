"""Real axe-core, the dashboard in other browsers, HAR's schema, and MCP's official client."""

import json
import re
import subprocess

import pytest

import dokuwiki
from cluster import make_certificate
from dashboards import add_runs, english_tests, open_dashboard, run_as, visitor_of
from harness import BINARY, wait_until
from marionette import firefox_at
from packages import npm_package
from traced_shop import ORDER, SNAPSHOT_STEPS, blob, open_shop, read_trace, set_broken
from workspaces import Run, add_suite

UNLABELLED = """<html lang=en><title>Form</title><main>
<button style="padding:12px" onclick="box.hidden = false">Show</button>
<p id=box hidden><input style="padding:12px"><p id=advert><img src="data:,"></main>"""

MCP_CLIENT = """
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
const [command, cwd, url] = process.argv.slice(1);
const client = new Client({ name: "peer", version: "1" });
client.onerror = (error) => { throw error; };
await client.connect(new StdioClientTransport({ command, args: ["mcp"], cwd, env: process.env }));
await client.ping();
const call = (name, args) =>
  client.callTool({ name: `agent_qa_${name}`, arguments: args }, undefined, { timeout: 200000 });
const seen = { server: client.getServerVersion(), tools: (await client.listTools()).tools };
seen.probe = await call("probe_page", { url });
await call("write_test",
  { path: "tests/away.yaml", content: "name: Away\\ntarget: app\\nsteps: [Verify Away appears]" });
seen.digest = JSON.parse((await call("start_run", { waitSeconds: 100 })).content[0].text);
seen.picture = await call("get_run_evidence", { runId: seen.digest.runId, kind: "screenshot" });
seen.refusal = await call("get_run_digest", {});
await client.close();
console.log(JSON.stringify(seen));
"""


def check_accessibility(project, **settings):
    script = npm_package("axe-core", "4.14.1") / "axe.min.js"
    project.write("node_modules/axe-core/axe.min.js", script.read_bytes())
    project.configure(services={"accessibility": {"enabled": True, **settings}})


def rules_by_step(run):
    return [[found["rule"] for found in step["violations"]]
            for step in run.tests["form"]["tries"][-1]["steps"]]


def test_axe_reports_each_finding_once_and_fails_when_asked(project, site, either_mode):
    site.pages["/"] = UNLABELLED
    project.test("form", "Verify Show appears", "Click Show", "Verify Show appears")
    project.configure(services={"accessibility": {"enabled": True}})
    assert "npm install --save-dev axe-core" in project.cli("run").stderr

    check_accessibility(project)
    run = Run(project)
    run.assert_passed()
    assert rules_by_step(run) == [["image-alt"], ["label"], []]
    assert "[critical] label" in project.cli(
        "runs", "evidence", run.result.run_id, "--kind", "a11y").stdout

    check_accessibility(project, failOnViolation=True, exclude=["#advert"], runAfter="test-end")
    run = Run(project)
    assert rules_by_step(run) == [[], [], ["label"]]
    assert run.result.code == 1 and "accessibility violation" in run.error("form")
    check_accessibility(project, disableRules=["label"])
    Run(project).assert_passed()


@pytest.mark.parametrize("theme, width", [("light", 1280), ("dark", 1280), ("light", 390)])
def test_axe_finds_nothing_serious_on_the_dashboard(project, site, theme, width):
    check_accessibility(project)
    add_runs(project, site)
    visitor = visitor_of(open_dashboard(project).url, project)
    check_accessibility(visitor, failOnViolation=True)
    visitor.configure(use={"browser": {"viewport": {"width": width, "height": 800}}})
    tests = english_tests() | {"more.yaml": {"name": "more", "target": "app", "steps": [
        "Press ?", "Close the dialog", "Go to /runs/r_red/tests/1?tab=accessibility",
        'Verify "document-title" appears', "Go to /runs/r_absent",
        'Verify "Back to the start" appears']}}
    for name, test in tests.items():
        first = ['Click "Switch theme"'] if theme == "dark" else []
        visitor.write(f"tests/{name}", test | {"steps": first + test["steps"]})
    Run(visitor).assert_passed()


@pytest.mark.parametrize("engine", ["firefox", "webkit"])
def test_the_dashboard_works_in_other_browsers(project, site, engine):
    add_runs(project, site)
    visitor = visitor_of(open_dashboard(project).url, project)
    for name, test in english_tests().items():
        visitor.write(f"tests/{name}", test)
    Run(visitor, "--browser", engine, "--workers", 1).assert_passed()


def test_the_offline_report_s_trace_and_videos_work_in_firefox(project, site, tmp_path):
    open_shop(site)
    project.test("order", *ORDER)
    assert run_as(project, "r_pass").code == 0
    set_broken(site, True)
    report = tmp_path / "report.html"
    assert run_as(project, "r_fail", "--retries=1", "--record", "--html-output", report).code == 1
    site.pages["/report"] = report.read_text()
    starts = [tried["result"]["video"]["stepStartsMs"][5] + 1
              for tried in project.report("r_fail")["tests"][0]["tries"]]
    playing = ('Wait until the script "(video => video.readyState && Math.round(video.currentTime'
               """ * 1000))(document.querySelector('video'))" returns "%d\"""")
    visitor = visitor_of(f"{site.url}/report#/runs/r_fail/tests/0", project)
    visitor.test("report", *SNAPSHOT_STEPS, "Click `a.step[href*='step=5']`",
                 "Click Video", playing % starts[1], 'Click the "Failed Attempt 1" link',
                 playing % starts[0])
    site.requests.clear()
    Run(visitor, "--browser", "firefox").assert_passed()
    with firefox_at(f"{report.as_uri()}#/runs/r_fail/tests/0", tmp_path / "profile") as value:
        wait_until(lambda: value("document.querySelector('iframe')?.contentDocument"
                                 "?.querySelector('#who')?.value") == "Ada", "the snapshot")
        assert "POST /api/save answered 500" in value("document.body.innerText")
        value("location.hash += '?view=video'")
        wait_until(lambda: value("(video => video?.readyState && Math.round(video.currentTime * "
                                 "1000))(document.querySelector('video'))") == starts[1], "video")
    assert set(site.requests) <= {"/report", "/favicon.ico"}


def test_a_fleet_s_dashboard_over_tls(project, site, cluster):
    certificate, key = make_certificate(cluster.home, "server")
    tokens = {role: project.cli("tokens", "create", role, "--role", role, *cluster.direct)
              .stdout.strip() for role in ["admin", "read", "agent"]}
    cluster.start("--tls-cert", certificate, "--tls-key", key)
    project.env |= {"AGENT_QA_TLS_CA": str(certificate), "AGENT_QA_TOKEN": tokens["admin"]}
    cluster.add_agent("builder", env={"AGENT_QA_TOKEN": tokens["agent"]})
    open_shop(site)
    project.test("order", *ORDER)
    assert cluster.cli("run").code == 0
    set_broken(site, True)
    failed = cluster.cli("run", "--trace=on").run_id
    set_broken(site, False)

    visitor = visitor_of(f"{cluster.url}/runs/{failed}/tests/0", project)
    visitor.configure(registry={"targets": {"app": {"ignoreHTTPSErrors": True}}})
    visitor.write(".env.secrets.local", "".join(f"{role}={tokens[role]}\n" for role in tokens))

    def sign_in(role):
        return ['Type "{{secret:%s}}" into Token' % role, 'Click the "Sign in" button']
    refused = """Verify the script "performance.getEntries()[0].responseStatus" returns "401\""""
    visitor.test(
        "fleet", refused, *sign_in("agent"), "Verify an error is shown",
        *sign_in("read"), 'Verify "Role: read" appears', *SNAPSHOT_STEPS,
        'Verify the script "document.cookie.length" returns "0"', "Click Fleet",
        'Verify "builder" appears and "Drain" is not shown', 'Click "Sign out"', *sign_in("admin"),
        'Click "Drain builder"', 'Verify the row for builder shows "Draining"',
        f"Go to /runs/{failed}", 'Click "Rerun failed"', 'Verify the dialog shows "old files"',
        'Double-click "Start the rerun"', "Wait until the URL does not contain " + f'"{failed}"',
        'Click "order" in the Tests section', 'Wait until "Those that fit are drained" appears',
        "Click Fleet", 'Click "Resume builder"', "Go back", 'Wait until "Snapshot" appears',
        "Click Insights", 'Wait until "2 of 3 judged" appears',
        'Verify "No test is flaky now" appears')
    Run(visitor).assert_passed()

    answers = iter([500])
    site.pages |= {"/wobbly": lambda _: (next(answers, 200), {}, ""), "/down": (500, {}, "")}
    checks = {name: ["GET /" + path, "Verify the response is successful"]
              for name, path in [("Café", "wobbly"), ("first", ""), ("second", "down")]}
    wobbly = project.test("Café", *checks["Café"], meta={"retries": 1})
    assert cluster.cli("run", wobbly).code == 0
    assert project.cli("quarantine", "add", "Café").code == 0
    assert cluster.cli("run", wobbly).code == 0
    add_suite(project, "pair", *({"name": name, "steps": checks[name]}
                                 for name in ["first", "second"]))
    suite = cluster.cli("run", "--suite").run_id
    lists = visitor.test(
        "lists", refused, *sign_in("read"), f"Go to /runs/{suite}",
        """Verify the script "[...document.querySelectorAll('.lane a')].map((bar) => """
        """bar.title.split(',')[0]).join()" returns "first: Passed,second: Failed\"""",
        "Go to /runs?limit=1", "Click Older", f'Verify "{suite}" is not shown', "Click Newer",
        f'Verify "{suite}" appears', "Click Older", "Go back", "Verify Newer is disabled",
        "Go to /tests?offset=900", 'Verify "second" appears', 'Type "CAFE" into "Find a test"',
        'Wait until the URL contains "search=CAFE"', "Verify the table has exactly 1 row",
        "Go to /tests", "Click Quarantined", 'Verify the row for "Café" shows "Flaky"',
        "Verify the table has exactly 1 row", "Go to /runs", "Click Failed",
        f'Verify "{suite}" and "{failed}" appear', f"Go to /runs?label={failed[:9]}",
        "Verify the table has exactly 1 row")
    Run(visitor, lists).assert_passed()


def test_a_real_wiki_s_trace_has_its_styles_and_none_of_its_credentials(project):
    with dokuwiki.serve() as url:
        project.configure(registry={"targets": {"app": {"url": url}}})
        project.write(".env.secrets.local", f"PASSWORD={dokuwiki.PASSWORD}\n")
        project.test("edit", 'Click "Log In"', f'Type "{dokuwiki.USER}" into Username',
                     'Type "{{secret:PASSWORD}}" into Password', 'Click the "Log In" button',
                     f"Go to {url}/doku.php?id=notes&do=edit",
                     'Type "**Hello**" into `#wiki__text`',
                     'Click the "Preview" button', 'Verify "Hello" appears')
        run = Run(project, "--trace=on")
    run.assert_passed()
    trace = read_trace(blob(project, run.tests["edit"]["tries"][0]["trace"]))
    whole = json.dumps(trace)
    assert dokuwiki.PASSWORD not in whole and "u=editor&p=[secret:PASSWORD]" in whole
    assert not re.search(r"(DokuWiki|DW\w{32}|sectok)=\w", whole)
    assert {"text/css", "image/png"} <= {
        resource["type"].split(";")[0] for resource in trace["resources"].values()}


def test_a_har_fits_the_format_s_schema(project, site):
    site.pages["/"] = """<script>fetch("/absent?a=1&b"); fetch("http://127.0.0.1:1")</script>Home"""
    project.test("home", "Verify Home appears")
    har = project.cli("runs", "evidence", project.cli("run").run_id, "--kind", "har").stdout
    entries = json.loads(har)["log"]["entries"]
    assert {entry["response"]["status"] for entry in entries} == {0, 200, 404}
    subprocess.run(["node", "-e", "require(process.argv[1]).har(JSON.parse(process.argv[2]))",
                    npm_package("har-validator", "5.1.5"), har], check=True, timeout=60)


def test_the_official_mcp_client_writes_runs_and_reads_a_test(project, site):
    sdk = npm_package("@modelcontextprotocol/sdk", "1.32.3")
    done = subprocess.run(
        ["node", "--input-type=module", "-e", MCP_CLIENT, BINARY, project.root, site.url],
        cwd=sdk.parents[2], env=project.env, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert seen["server"]["name"] == "agent-qa"
    assert "agent_qa_start_run" in [tool["name"] for tool in seen["tools"]]
    assert 'heading "Home"' in seen["probe"]["content"][0]["text"]
    assert seen["digest"]["causes"][0]["tests"][0]["name"] == "Away"
    assert seen["picture"]["content"][0]["mimeType"] == "image/png"
    assert seen["refusal"]["isError"]
