"""Classes of failure, flaky tests, quarantine, and HAR."""

import json
import signal
from xml.etree import ElementTree

from dashboards import add_red_tests, open_dashboard
from workspaces import Run, add_hook


def classes(run):
    return {name: test["result"].get("analysis", {}).get("blame")
            for name, test in run.tests.items()}


def test_each_failure_has_a_class_and_one_cause_has_one_fingerprint(project, site):
    add_red_tests(project, site)
    site.pages |= {"/down": (503, {}, "Unavailable"),
                   "/throws": "<button onclick='missing.call()'>Save</button>"}
    project.test("down", "Go to /down", "Verify Checkout appears")
    project.test("throws", "Go to /throws", "Click Save", "Verify Saved appears")
    project.test("hook", "Click Pay", setup=[add_hook(project, "broken", "exit 1")])
    project.test("slow", {"step": "Wait 20 seconds", "timeout": "200ms"})
    run = Run(project)
    assert classes(run) == {
        "<img src=/stolen> in a name": "test", "Pay by card": "app", "Pay by voucher": "app",
        "The shop opens": None, "The report loads": "flaky", "down": "environment",
        "throws": "app", "hook": "test", "slow": "timeout"}
    analyses = [test["result"]["analysis"] for test in run.tests.values()
                if "analysis" in test["result"]]
    assert all(analysis["nextStep"] for analysis in analyses)
    assert len({analysis["fingerprint"] for analysis in analyses}) == len(analyses) - 1
    assert "The page threw" in run.tests["throws"]["result"]["analysis"]["cause"]
    assert "GET /api/pay answered 500." in run.result.stdout

    har = json.loads(project.cli("runs", "evidence", run.result.run_id, "--test", 1, "--kind",
                                 "har").stdout)["log"]
    [paid] = [entry for entry in har["entries"] if entry["response"]["status"] == 500]
    assert har["version"] == "1.2"
    assert paid["request"]["queryString"] == [{"name": "id", "value": "7"}]


def test_a_model_s_outage_or_bad_answer_is_the_model_s(project, model):
    model.on("tidy", lambda _: {"reason": "", "status": "true", "steps": []})
    project.test("no evidence", "Verify the page feels tidy")
    project.test("refused", "Verify the page feels warm")
    assert classes(Run(project)) == {"no evidence": "model", "refused": "model"}


def test_a_lost_node_or_a_refused_remote_is_never_flaky(project, cluster, gates, site):
    cluster.start()
    lost = cluster.add_agent("lost")
    gates.test("moved")
    run_id = cluster.submit()
    gates.wait_for("moved")
    lost.finish(signal.SIGKILL)
    cluster.add_agent("kept")
    gates.open()
    assert cluster.outcomes(run_id) == {"moved": "passed"}

    site.pages["/remote"] = (401, {}, "Who are you?")
    project.configure(use={"browser": {"remote": "lab"}}, registry={"remotes": [
        {"name": "lab", "protocol": "cdp", "url": site.url.replace("http", "ws") + "/remote"}]})
    assert classes(Run(project, cluster.option, "--retries", 1)) == {"moved": "environment"}
    [history] = json.loads(cluster.get("/api/tests")[1])["histories"]
    assert (history["recent"], history["recoveries"]) == (["passed", "error"], 0)


def test_each_browser_has_its_own_history(project, cluster):
    project.test("home", "Verify Home appears")
    cluster.start()
    for browser in ["chromium", "firefox", "chromium"]:
        cluster.events(cluster.submit("--browser", browser, "--queue-timeout", "1ms"))
    histories = json.loads(cluster.get("/api/tests")[1])["histories"]
    assert sorted(len(history["recent"]) for history in histories) == [1, 2]


def test_history_finds_a_flaky_test_and_quarantine_excuses_it(project, site, tmp_path):
    project.configure(use={"timeout": {"expect": "200ms"}})
    project.test("wobbly", "Verify Ready appears")

    def run(page, *arguments):
        site.pages["/"] = page
        return Run(project, *arguments)

    assert [run(page, "--build-tag", build).outcomes["wobbly"] for page, build in [
        ("Loading", "a"), ("Ready", "b")]] == ["failed", "passed"]
    assert "No test is flaky" in project.cli("flaky").stdout
    assert run("Ready", "--build-tag", "a").outcomes == {"wobbly": "flaky"}
    pages = iter(["Loading", "Ready"])
    assert list(run(lambda _: next(pages), "--repeat", 2, "--workers", 1).outcomes.values()) == [
        "failed", "flaky"]
    assert "✗✓↻✗↻  wobbly" in project.cli("flaky").stdout

    assert project.cli("quarantine", "add", "--flaky").code == 0
    file = project.root / "quarantine.jsonl"
    entry = json.loads(file.read_text())
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n\r\n"))
    excused = run("Loading", "--junit-output", tmp_path / "junit.xml")
    assert (excused.result.code, classes(excused)) == (0, {"wobbly": "flaky"})
    assert excused.report["run"]["outcome"] == "passed"
    assert "1 failed in quarantine" in excused.result.stdout
    junit = ElementTree.parse(tmp_path / "junit.xml")
    assert junit.find(".//failure") is None and junit.find("testsuite").get("failures") == "0"
    assert junit.find(".//skipped").get("message") == "failed in quarantine"
    assert open_dashboard(project).json("tests?state=quarantined")["total"] == 1

    file.write_text(json.dumps(entry | {"until": "2020-01-31"}))
    lapsed = run("Loading")
    assert (lapsed.result.code, classes(lapsed)) == (1, {"wobbly": "app"})
    assert "ended on 2020-01-31" in project.cli("validate").output
    assert project.cli("quarantine", "remove", "wobbly").code == 0 and file.read_text() == ""
    file.write_text(json.dumps({"testId": entry["testId"]}))
    assert run("Loading").result.code == 1 and "no effect" in project.cli("validate").output
    file.write_text("wobbly\n")
    assert "quarantine.jsonl:1" in project.cli("run").stderr
