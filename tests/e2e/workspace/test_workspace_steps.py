"""What a test's keys and templates do to its steps."""

import base64
import itertools
import re

from workspaces import Run, equals

ORDER = """<h1>Order A-1042</h1><p class=total>Total <b>$18.50</b></p>
<label>Coupon <input value=SPRING></label><label>Logo <input type=file id=logo></label>
<p id=name></p><p id=late></p>
<script>logo.onchange = async () => window.name.textContent = document.querySelector("#name")
  .textContent = await logo.files[0].text()</script>"""


def capture(variable, method, argument, step='Verify "Order" appears'):
    key = {"regex": "pattern", "selector": "selector", "ai": "description"}[method]
    return {"step": step, "capture": {"variable": variable, "method": method, key: argument}}


def test_captures_and_templates(project, site, either_mode):
    site.pages["/"] = ORDER
    project.write(".env", "SENTENCE=Verify \"Order\" appears\nODD=it's \"odd\"\nLOGO=my logo.txt\n")
    project.write("tests/my logo.txt", "beside the test")
    project.test(
        "values",
        capture("GROUP", "regex", r"Order ([A-Z]-\d+)"), equals("GROUP", "A-1042"),
        capture("WHOLE", "regex", r"\$[\d.]+"), equals("WHOLE", "$18.50"),
        capture("CSS", "selector", ".total > b"), equals("CSS", "$18.50"),
        capture("ROLE", "selector", "textbox"), equals("ROLE", "SPRING"),
        "Remember the total as BEFORE.", equals("BEFORE", "$18.50"),
        "{{env:SENTENCE}}",
        """Verify X is exactly "10"; the current value is "{{runJS:"'{{env:ODD}}'.length"}}".""",
        """Verify X is exactly "[1,2]"; the current value is "{{runJS:'[1, \\'2\\' * 1]'}}".""",
        'Upload "{{env:LOGO}}" to Logo', 'Verify "beside the test" appears')
    project.test("nothing", capture("X", "regex", "Invoice (.*)"))
    project.test("script", 'Verify "{{runJS:"missing.name"}}" appears')
    project.test("appium", "{{appium: mobile: shake}}")

    run = Run(project)

    assert [name for name, outcome in run.outcomes.items() if outcome != "failed"] == ["values"]
    assert run.outcomes["values"] == "passed", run.result.output
    assert run.error("nothing").startswith("Nothing was captured for X")
    assert "missing is not defined" in run.error("script")
    assert "needs an android or ios target" in run.error("appium")


def test_a_step_is_retried_without_repeating_an_action(project, site):
    answers = itertools.count(1)
    site.pages["/count"] = lambda _: str(next(answers))
    site.pages["/"] = """<button onclick="fetch('/clicked'); setTimeout(() => {
        late.textContent = 'Ready'; next.disabled = false }, 1600)">Start</button>
        <p id=late></p><button id=next disabled>Next</button>"""
    use = {"timeout": {"expect": "400ms"}}
    both = 'Click Start and verify "Ready" appears'
    project.test("impatient", both, use=use)
    project.test("retried", {"step": both, "retries": 20}, use=use)
    project.test("attempts", "Click Start", {"step": "Click Next", "maxAttempts": 20}, use=use)
    project.test("script", {"retries": 2, "step": 'Verify N is exactly "3"; the current value is '
                            '''"{{runJS:"(await fetch('/count')).text()"}}".'''})
    project.test("slow", "Wait 30 seconds", "Click Start", meta={"timeout": "1s"},
                 use={"timeout": {"test": "1m"}})

    run = Run(project)

    assert run.outcomes == {"impatient": "failed", "retried": "passed", "attempts": "passed",
                            "script": "passed", "slow": "timeout"}, run.result.output
    assert site.requests.count("/clicked") == 3


def test_a_target_is_waited_for_with_its_credentials(project, site, either_mode):
    basic = "Basic " + base64.b64encode(b"noor:open sesame").decode()
    statuses = iter([404, 503])

    def home(request):
        if request.headers["X-Bypass"] != "key-from-secrets":
            return 500, {}, "No header"
        if request.headers["Authorization"] != basic:
            return 401, {"WWW-Authenticate": "Basic"}, "Who?"
        return next(statuses, 200), {}, "<h1>Deployed</h1>"

    site.pages["/"] = home
    project.write(".env.secrets.local", "KEY=key-from-secrets\nPW=open sesame\n")
    project.configure(registry={"targets": {"app": {
        "headers": {"X-Bypass": "{{secret:KEY}}"},
        "httpCredentials": {"username": "noor", "password": "{{secret:PW}}"}}}})
    project.test("up", 'Verify "Deployed" appears')
    Run(project, "--wait-for-target", "1m").assert_passed()

    run = Run(project, "--wait-for-target", "1ms", "--target-url", f"app={site.url}/absent")
    assert run.result.code == 2 and "status 404" in run.error("up")


def test_last_failed_remembers_a_test_until_it_passes(project):
    project.test("steady", "Wait 0 seconds")
    project.test("mended", "Wait {{env:SECONDS}} seconds")
    assert "selects nothing" in project.cli("run", "--last-failed").stderr
    assert Run(project, "--bail", "--workers", "1").outcomes == {
        "mended": "failed", "steady": "skipped"}
    assert Run(project).outcomes == {"steady": "passed", "mended": "failed"}
    assert Run(project, "--last-failed", "--var", "SECONDS=0").outcomes == {"mended": "passed"}
    assert project.cli("run", "--last-failed").code == 2


def test_parallel_false_and_log_capture(project, site):
    site.pages["/"] = "<script>console.log('hello')</script>"
    project.configure(use={"parallel": False, "workers": 3})
    project.test("a", "Wait 0.5 seconds", use={"logCapture": {"console": False}})
    project.test("b", "Wait 0.5 seconds", use={"logCapture": {"network": False}})
    project.test("c", "Wait 0.5 seconds", use={"parallel": False})

    def order(run):
        return "".join(re.findall(r'"type":"test([SF])', run.result.stdout))

    live = {"AGENT_QA_LIVE_EVENTS": "true"}
    serial, parallel = Run(project, env=live), Run(project, "--parallel", env=live)
    assert order(serial) == "SFSFSF" and "--parallel" in serial.result.stderr
    assert order(parallel) in ("SSFFSF", "SFSSFF")
    kept = {name: {kind for logs in test["tries"][0]["logs"] for kind in ("console", "network")
                   if logs[kind]} for name, test in serial.tests.items()}
    assert kept == {"a": {"network"}, "b": {"console"}, "c": {"console", "network"}}


def test_the_wordings_of_the_node_tool_set_variables(project, site):
    site.pages["/"] = "<div><b>TASK-42</b> Mend the gate</div>"
    capture = {"variable": "KEY", "method": "regex", "pattern": "TASK-[0-9]+"}
    project.test("set", 'Set variable FOO to "bar"', equals("FOO", "bar"),
                 {"step": "Copy the task key from the detail header", "capture": capture},
                 equals("KEY", "TASK-42"))
    project.test("no capture", "Copy the task key from the detail header")
    project.test("an action", {"step": "Click Copy in the detail header", "capture": capture})
    outcomes = project.run_all()
    assert outcomes["set"] is None and outcomes["no capture"] and outcomes["an action"]
