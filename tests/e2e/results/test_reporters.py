import json
import re
from xml.etree import ElementTree

from workspaces import Run, add_hook

HOSTILE = "]]> <b> & \x1b[31m \x01 \uffff\n::error::forged"


def events_of(output):
    return [json.loads(line) for line in re.findall(r"^AGENT_QA_EVENT:(.*)$", output, re.M)]


def test_every_reporter_tells_the_same_story(project, site):
    site.pages["/"] = f"<h1>Home</h1><script>window.odd = {json.dumps(HOSTILE)}</script>"
    hook = add_hook(project, "noisy", r"printf 'nul \0 bad \377 ]]>'; exit 1")
    project.test("good", 'Verify "Home" appears', teardown=[hook])
    project.test("bad, very: bad", 'Verify "{{runJS:"odd"}}" appears', meta={"retries": 1})
    project.test("resting", "Click Nothing", skip="ticket <12>")
    junit = project.root.parent / "out/junit.xml"

    run = Run(project, "--junit-output", junit, env={
        "AGENT_QA_LIVE_EVENTS": "true", "GITHUB_ACTIONS": "true",
        "GITHUB_WORKSPACE": str(project.root.parent)})

    output = run.result.stdout
    assert run.result.code == 1
    assert run.outcomes == {"good": "passed", "bad, very: bad": "failed", "resting": "skipped"}
    assert "Tests:  1 of 3 passed, 1 failed, 1 skipped" in output and "\x1b" not in output

    root = ElementTree.parse(junit).getroot()
    assert [root.get(key) for key in ("tests", "failures", "errors", "skipped")] == [
        "4", "1", "1", "1"]
    assert "nul \ufffd" in root.find(".//testcase[@name='good (teardown: noisy)']/error").text
    assert "]]> <b> &" in root.find(".//failure").text
    assert root.find(".//skipped").text == "ticket <12>"
    assert "nul \ufffd bad \ufffd ]]>" in root.find(".//testcase[@name='good']/system-out").text

    events = events_of(output)
    assert [event["seq"] for event in events] == list(range(1, len(events) + 1))
    assert events[0]["payload"]["memberTestCount"] == 3
    assert [event["payload"] for event in events[-2:]] == [
        {"verdict": "failed"}, {"aggregateVerdict": "failed"}]
    assert [event["type"] for event in events if event["payload"].get("testIndex") == 1] == [
        "testStarted", "stepStarted", "stepFinalized", "hookStarted", "hookFinished",
        "testFinished"]
    [retry] = [event["payload"] for event in events if event["type"] == "testRetryScheduled"]
    assert (retry["attempt"], retry["maxAttempts"]) == (2, 2)

    token = re.match(r"::stop-commands::(\w+)\n", output)[1]
    [annotation] = output.split(f"::{token}::\n")[1].splitlines()
    assert annotation.startswith(
        "::error file=project/tests/bad-very-bad.yaml,line=7,title=bad%2C very%3A bad::Step 1")


def test_only_the_named_reporters_run(project):
    project.test("resting", "Click Nothing", skip="later")
    result = project.cli("run", "--reporter", "json", "--build-tag", "b7", "--run-attr", "a=1",
                         "a=2", env={"GITHUB_ACTIONS": "true", "AGENT_QA_BUILD_TAG": "lost"})
    run = json.loads(result.stdout)["run"]
    assert (run["buildTag"], run["attributes"]) == ("b7", [{"name": "a", "value": "2"}])
    assert "given twice" in result.stderr
    live = project.cli("run", "--reporter", "stdout-live").stdout
    assert len(events_of(live)) == len(live.splitlines()) == 4
    for name in "junit", "json", "html":
        unnamed = project.cli("run", "--reporter", "console", f"--{name}-output", "out")
        assert "out will not be written" in unnamed.stderr and f"Add {name}" in unnamed.stderr
        assert not (project.root / "out").exists()
    for arguments, words in [(["junit"], "--junit-output"), (["console,tap"], '"tap"'),
                             (["console", "json"], "--json-output")]:
        refused = project.cli("run", "--reporter", *arguments)
        assert refused.code == 2 and words in refused.stderr
