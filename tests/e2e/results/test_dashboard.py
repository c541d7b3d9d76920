"""The dashboard and the HTML report, tested in English by agent-qa itself, and the JSON API."""

import json
import re
import signal
import subprocess

from dashboards import (
    Api, add_red_tests, add_runs, english_tests, open_dashboard, run_as, visitor_of)
from harness import ROOT, wait_until
from scripted_model import done, true
from vendors.packages import Farm, Journals, add_package
from vendors.projects import on, use_remotes
from workspaces import Run


def test_its_pages_in_english(project, site):
    add_runs(project, site)
    visitor = visitor_of(open_dashboard(project).url, project)
    for name, test in english_tests().items():
        visitor.write(f"tests/{name}", test)
    Run(visitor).assert_passed()
    assert project.processes[0].finish(signal.SIGINT).code == 0


def test_a_live_run_shows_its_screen_and_can_be_cancelled(project, cluster):
    cluster.start()
    visitor = visitor_of(cluster.url, project)
    project.test("patient", "Verify Home appears", 'Wait until "Never" appears')
    cluster.add_agent("builder")
    run = cluster.run()
    visitor.test(
        "watch", "Click patient", 'Wait until the image "Its screen now" is visible',
        'Wait until "Step 2 of 2 on builder" appears', "Click Fleet",
        'Verify the row for builder shows "1 of 1 busy"', "Go back",
        'Click "Cancel run"', 'Wait until "Rerun failed" appears')
    Run(visitor).assert_passed()
    run.finish()
    assert cluster.outcomes(run.run_id) == {"patient": "cancelled"}


def test_the_live_view_goes_on_during_a_wait(project, site, cluster):
    api = Api(cluster.start().url)
    site.pages["/"] = """<p id=count>0</p>
        <script>setInterval(() => count.textContent++, 200)</script>"""
    project.test("patient", 'Wait until "Never" appears')
    cluster.add_agent("builder")
    run_id = cluster.submit()
    pictures = set()

    def has_moved():
        api.json(f"runs/{run_id}/tests/0/watch", "POST")
        for tried in api.json(f"runs/{run_id}/tests/0")["tries"]:
            if "glimpse" in tried and "currentStep" in tried:
                pictures.add(tried["glimpse"]["screenshot"])
        return len(pictures) >= 3

    wait_until(has_moved, "three pictures of one step")
    api.json(f"runs/{run_id}/cancel", "POST")


def test_a_plugin_s_progress_and_session_link_are_shown(project, tmp_path_factory):
    add_package(project, "scripted")
    journals = Journals(tmp_path_factory.mktemp("journals"))
    visitor = visitor_of(open_dashboard(project).url, project)
    with Farm() as farm:
        session = {"handle": {}, "protocol": "cdp", "link": "https://farm.test/7",
                   "url": f"ws://{farm.host}/{farm.open_session().token}"}
        use_remotes(project, [
            journals.entry("full", acquire=[{"progress": {"message": "in line", "queued": 4}}]),
            journals.entry("free", acquire=[{"result": session}]),
        ], *({"name": name, "plugin": name} for name in ["full", "free"]))
        project.test("a served", "Verify Home appears", **on("free"))
        project.test("b waiting", "Verify Home appears", **on("full"))
        run = project.start("run", "--workers", 2, env={"AGENT_QA_RUN_ID": "r_far"})
        run.wait_for("PASS")
        visitor.test("watch", "Go to /runs/r_far", 'Wait until "in line · 4 ahead" appears',
                     'Click "Cancel run"', 'Wait until "Rerun failed" appears', 'Click "a served"',
                     'Verify the link "Remote session" has href="https://farm.test/7"')
        Run(visitor).assert_passed()
        assert run.finish().code == 130


def test_a_model_s_part_is_shown(project, site, model):
    model.on("tidy", true(("shows", 0, "Milk")))
    project.test("basket", 'Do away with "Milk" for good', "Verify the page feels tidy")
    for button in ["Remove", "Bin"]:
        site.pages["/"] = f"<li>Milk <button>{button}</button><li>Eggs <button>{button}</button>"
        model.on("Do away", done(("click", f'Milk > button "{button}"')))
        assert run_as(project, f"r_{button}").code == 0
    api = open_dashboard(project)
    today = api.json("insights")["periods"][-2:]
    assert sum(period["inputTokens"] for period in today) == 321 * len(model.calls + model.doubts)
    visitor = visitor_of(f"{api.url}/runs/r_Bin/tests/0?step=0", project)
    visitor.test("healed", 'Verify the Steps section shows "Healed" and "Judged"',
                 """Verify 'Before healing button "Remove"' appears""",
                 """Verify 'After healing button "Bin"' appears""",
                 'Verify "321 in and 12 out, over 1 call" appears')
    Run(visitor).assert_passed()


def test_the_report_is_one_file_that_opens_offline(project, site):
    add_red_tests(project, site)
    assert run_as(project, "r_red", "tests/0.yaml", "tests/1.yaml", "--reporter", "html",
                  "--record").code == 1
    report = project.root / "agent-qa-report.html"
    shown = subprocess.run(
        ["chromium-headless-shell", "--no-sandbox", "--virtual-time-budget=5000", "--dump-dom",
         report.as_uri()], capture_output=True, text=True, timeout=120).stdout
    assert "<h1>2 of 2 tests failed</h1>" in shown and '<img src="blob:' in shown

    site.pages["/artifact"] = report.read_text()
    site.requests.clear()
    visitor = visitor_of(f"{site.url}/artifact#/runs/r_red/tests/0", project)
    start_ms = project.report("r_red")["tests"][1]["result"]["video"]["stepStartsMs"][1]
    visitor.test(
        "report", *english_tests()["text.yaml"]["steps"][1:], "Press u",
        'Click "Pay by card" in the Tests section',
        'Verify the image "The page after step 2" is visible', "Click Video",
        'Verify the script "(video => video.readyState && Math.round(video.currentTime * 1000))'
        f"""(document.querySelector('video'))" returns "{start_ms + 1}\"""")
    Run(visitor).assert_passed()
    assert set(site.requests) <= {"/artifact", "/favicon.ico"}


def test_evidence_is_served_only_as_data_and_only_to_our_pages(project, site):
    site.pages["/"] = "<input type=file aria-label=Logo>"
    project.write("tests/logo.html", "<script>alert(1)</script>")
    project.test("upload", 'Upload "logo.html" to Logo', 'Verify "Away" appears')
    run_as(project, "r_first")
    api = open_dashboard(project)

    policy = api.ask("/runs/r_first").headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy and "unsafe" not in policy
    blobs = [api.ask(f"/api/runs/r_first/blobs/{blob.name}")
             for blob in project.root.glob(".agent-qa/blobs/**/" + "?" * 64)]
    assert {blob.headers["Content-Type"] for blob in blobs} == {
        "image/png", "application/octet-stream"}
    [upload] = [blob.headers for blob in blobs if b"alert(1)" in blob.body]
    assert upload["Content-Disposition"] == "attachment"
    assert upload["X-Content-Type-Options"] == "nosniff"

    digest = api.json("runs/r_first/tests/0")["result"]["failedStep"]["screenshot"]
    part = api.ask(f"/api/runs/r_first/blobs/{digest}", Range="bytes=1-3")
    assert (part.status, part.body) == (206, b"PNG")
    for path in ["/api/runs/r_first/blobs/..", "/api/runs/r_first/blobs/..%2f..%2fstore.db",
                 "/assets/../../store.db", "/assets/report.html",
                 f"/api/runs/r_other/blobs/{digest}", "/api/runs/r_first/tests/1"]:
        assert api.ask(path).status == 404, path
    for path in ["runs?limit=0", "runs?status=odd", "tests?state=odd", "insights?period=1000"]:
        refusal = api.ask(f"/api/{path}")
        assert refusal.status == 400 and json.loads(refusal.body)["error"], path

    assert api.ask("/api/runs", Host="other.example").status == 403
    assert api.ask("/api/runs/r_first/rerun", "POST", Origin="http://other.example").status == 403
    assert api.ask("/api/runs/r_first/rerun").status == 405
    assert len(api.json("runs")["runs"]) == 1
    busy = project.cli("dashboard", "--port", api.url.rsplit(":", 1)[1])
    assert busy.code == 2 and "is in use" in busy.stderr


def test_a_fleet_s_tokens_decide_who_sees_and_who_cancels(project, cluster):
    def bearer(role, name):
        made = project.cli("tokens", "create", f"{role}-{name}", "--role", role,
                           "--project", name, *cluster.direct)
        return {"Authorization": f"Bearer {made.stdout.strip()}"}

    shop, reader, bank = bearer("submit", "shop"), bearer("read", "shop"), bearer(
        "submit", "bank")
    api = Api(cluster.start().url)
    project.test("waits", "Verify Home appears")
    older, newer = [
        cluster.submit("--build-tag", tag, env={"AGENT_QA_TOKEN": shop["Authorization"][7:]})
        for tag in ["50%", "50x"]]
    first = api.json("runs?limit=1", **reader)
    second = api.json(f"runs?limit=1&before={first['next']}", **reader)
    assert [first["runs"][0]["id"], second["runs"][0]["id"], second["next"]] == [newer, older, ""]
    assert [run["id"] for run in api.json("runs?label=50%25", **reader)["runs"]] == [older]
    assert api.json("runs", **bank)["runs"] == api.json("fleet", **bank)["queue"] == []
    assert [api.ask(f"/api/runs/{older}/cancel", "POST", **who).status
            for who in [{}, reader, bank, shop]] == [401, 403, 404, 200]
    wait_until(lambda: api.json("runs?status=cancelled", **reader)["runs"], "the cancel")


def test_every_route_is_documented():
    routes = re.findall(r'\{"(\w+)", "(/api/[^"]*)"',
                        (ROOT / "coordinator/web/routes.c").read_text())
    documented = re.findall(r"`(GET|POST) (/api/\S*?)`", (ROOT / "docs/api.md").read_text())
    assert {(method, re.sub("[A-Z]+", "*", path)) for method, path in documented} == set(routes)
