"""What a test keeps of each step, its trace, and the viewer of both."""

import json

from dashboards import open_dashboard, run_as, visitor_of
from traced_shop import (
    ORDER, PRIVATE, SECRET, SNAPSHOT_STEPS, blob, open_shop, read_trace, set_broken)
from workspaces import Run


def kept(tried, kind):
    return [step["index"] + 1 for step in tried["steps"] if step[kind]]


def earlier(test):
    return [(trouble["stepIndex"] + 1, trouble["text"])
            for trouble in test["result"]["analysis"]["earlier"]]


def test_a_failure_keeps_each_step_and_names_what_went_wrong_before(project, site, held, tmp_path):
    open_shop(site)
    set_broken(site, True)
    project.configure(use={"timeout": {"expect": "200ms"}})
    project.test("order", *ORDER)
    project.test("missing `@here` <b>", "Click Save", *ORDER[3:4] * 2, "Click Download")
    project.test("unreadable", "Click Save", *ORDER[3:4] * 2, "Frobnicate the quux")
    project.test("far", "Click Redeem", "Click Share", ORDER[3], "Verify Total is 6")
    project.test("hangs", {"step": "Click Print", "timeout": "3s"},
                 {"step": 'Verify "Printed" appears', "timeout": "200ms"})
    project.test("passes", "Click Save", "Click Redeem", ORDER[3])
    run = Run(project, "--markdown-output", tmp_path / "summary.md")
    tries = {name: test["tries"][0] for name, test in run.tests.items()}
    analyses = {name: test["result"].get("analysis") for name, test in run.tests.items()}

    assert "Earlier:    step 3, POST /api/save answered 500" in run.result.stdout
    assert (kept(tries["order"], "screen"), kept(tries["order"], "screenshot")) == (
        [1, 2, 3, 4, 5, 6], [3, 6])
    assert tries["order"]["notRun"] == [{"index": 6, "text": "Click Share"}]
    assert [analyses[name]["blame"] for name in ["missing `@here` <b>", "unreadable"]] == [
        "app", "test"]
    assert earlier(run.tests["far"]) == [
        (1, 'the page showed "The voucher is invalid"'),
        (2, "the page threw ReferenceError: missing is not defined")]
    assert kept(tries["far"], "screenshot") == [1, 2, 4]
    assert 0 < tries["far"]["steps"][3]["clauses"][0]["box"]["y"] < 720
    assert analyses["hangs"]["cause"] == "POST /held never answered."
    assert [trouble["stepIndex"] for trouble in tries["hangs"]["troubles"]] == [0]
    assert kept(tries["hangs"], "screenshot")[0] == 1
    assert kept(tries["passes"], "screen") == kept(tries["passes"], "screenshot") == []
    assert len(blob(project, tries["passes"]["sketches"])) < 2000
    assert not any(tried["trace"] for tried in tries.values())

    summary = (tmp_path / "summary.md").read_text()
    assert summary.startswith("## ❌ 1 of 6 passed, 5 failed\n")
    assert "- **`` missing `@here` <b> ``** in `tests/" in summary
    assert "  - Earlier: `step 3, POST /api/save answered 500`\n" in summary


def test_a_trace_has_each_action_and_request_but_no_secret(project, site, browser, tmp_path):
    open_shop(site)
    set_broken(site, True)
    project.write(".env.secrets.local", f"PHRASE={SECRET}\n")
    project.test("order", 'Type "{{secret:PHRASE}}" into Passphrase', "Click Echo and click Save",
                 "Verify Status is Draft")
    run = Run(project, "--trace", "on")
    run.assert_passed()
    project.cli("runs", "download", run.result.run_id, "-o", tmp_path / "saved")
    [har] = tmp_path.glob("saved/**/requests.har")
    trace = read_trace(har.with_name("trace.json.gz").read_bytes())

    def text_of(number):
        return "".join(row[2] for row in trace["snapshots"][number]["rows"] if row[1] == "#text")
    assert [action["verb"] for action in trace["actions"]] == ["fill", "click", "click"]
    echo = trace["actions"][1]
    assert "secret]" not in text_of(echo["before"]) and "secret]" in text_of(echo["after"])
    whole = json.dumps(trace) + text_of(echo["after"]) + har.read_text()
    assert "Free returns" in whole and "In stock" in whole and "#123c69" in whole.replace(
        "rgb(18, 60, 105)", "#123c69")
    assert [word for word in [*PRIVATE, "missing.call", "function send"] if word in whole] == []
    if browser.name != "webkit":
        [saved] = [entry for entry in json.loads(har.read_text())["log"]["entries"]
                   if entry["request"]["method"] == "POST"]
        assert {"name": "authorization", "value": "[hidden]"} in saved["request"]["headers"]
        assert json.loads(saved["request"]["postData"]["text"])["phrase"] == "[secret:PHRASE]"
        assert json.loads(saved["response"]["content"]["text"]) == {
            "error": "disk full", "refreshToken": "[hidden]", "for": "[hidden]"}


def test_a_retry_is_traced_and_shown_beside_the_last_pass(project, site):
    open_shop(site)
    project.configure(use={"timeout": {"expect": "200ms"}})
    project.test("order", *ORDER)
    assert run_as(project, "r_pass").code == 0
    set_broken(site, True)
    assert run_as(project, "r_fail", "--retries", 1).code == 1
    assert [bool(tried["trace"]) for tried in project.report("r_fail")["tests"][0]["tries"]] == [
        False, True]
    assert "on, retry or off" in project.cli("run", "--trace", "always").stderr

    visitor = visitor_of(open_dashboard(project).url + "/runs/r_fail/tests/0", project)
    site.requests.clear()
    visitor.test(
        "viewer", *SNAPSHOT_STEPS,
        'Click the "Failed Attempt 1" link', "Click `a.step[href*='step=1']`",
        'Verify the image "The page after step 2" is visible', 'Verify "Drawn from the" appears',
        "Verify there are no console errors")
    Run(visitor).assert_passed()
    assert site.requests == []
