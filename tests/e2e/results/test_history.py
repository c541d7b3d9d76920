"""Reruns, histories, Insights and filters tell the truth."""

import concurrent.futures
import json
import re
import time

import pytest

from dashboards import Api, open_dashboard, run_as, visitor_of
from harness import free_ports, wait_until
from workspaces import Run, add_suite


def finished(api, run_id):
    return wait_until(lambda: (run := api.json(f"runs/{run_id}")["run"])["finishedMs"] and run,
                      run_id)


def names(api, query):
    return [history["info"]["name"] for history in api.json(f"tests?{query}")["histories"]]


def test_a_mended_app_is_no_flake_and_a_rerun_says_what_it_carried(project, site):
    project.configure(use={"timeout": {"expect": "100ms"}})
    project.write("tests/both.yaml", "name: Шапка видна\nsteps: [Verify Home appears]\n---\n"
                  "name: Café opens\nsteps: [Verify Open appears]\n")
    api = open_dashboard(project)
    for first in ["r_one", "r_two"]:
        site.pages["/"] = "Home"
        assert run_as(project, first, *["--build-tag=b7"] * (first == "r_two")).code == 1
        site.pages["/"] = "Home Open"
        with concurrent.futures.ThreadPoolExecutor() as pool:
            [again] = {run["id"] for run in pool.map(
                api.json, [f"runs/{first}/rerun?only=failed&trace=on&key=1"] * 2, ["POST"] * 2)}
        run = finished(api, again)
        assert (run["passed"], run["carried"], run["flaky"], run["rerunOf"]) == (2, 1, 0, first)
    assert api.json(f"runs/{again}/tests/0")["result"]["carriedFrom"] == "r_two"
    [tried] = api.json(f"runs/{again}/tests/1")["tries"]
    assert tried["trace"] and names(api, "state=flaky") == []

    site.pages["/"] = "Home Closed"
    assert Run(project).tests["Café opens"]["result"]["analysis"]["blame"] == "app"
    assert names(api, "") == names(api, "order=failing") == ["Café opens", "Шапка видна"]
    assert names(api, "search=%D0%A8%D0%90%D0%9F") == ["Шапка видна"]
    assert names(api, "search=PEN+cafe") == names(api, "state=failing") == ["Café opens"]
    assert [len(api.json(f"runs?{query}")["runs"]) for query in [
        "test=%D0%B2%D0%98%D0%94", "test=absent", "target=AP", "label=R_TW"]] == [5, 0, 5, 1]
    insights = api.json("insights")
    assert [sum(period[count] for period in insights["periods"])
            for count in ["runs", "passed", "failed", "flaky"]] == [5, 5, 3, 0]
    assert [(row["history"]["info"]["name"], row["failed"], row["passed"])
            for row in insights["failing"]] == [("Café opens", 3, 2)]

    assert project.cli("quarantine", "add", "tests/both.yaml::Café opens").code == 0
    assert names(api, "state=quarantined") == ["Café opens"]
    assert project.cli("quarantine", "remove", "tests/both.yaml::Café opens").code == 0
    assert names(api, "state=quarantined") == []

    project.write("tests/both.yaml", "name: Шапка видна\nsteps: [Verify Home appears]\n---\n"
                  "name: Café is closed\nsteps: [Verify Closed appears]\n")
    visitor = visitor_of(f"{api.url}/runs/{again}", project)
    visitor.test(
        "reruns", 'Verify the heading is "1 test passed, 1 carried over"',
        'Verify the row for "Шапка видна" shows "Carried over"',
        'Verify "Passed 1" and "Carried over 1" appear and "Passed 2" is not shown',
        'Click "r_two" in the Tests section', 'Click "Rerun failed"',
        'Verify the dialog shows "Edits since then are not used"',
        'Choose "Use the present files"', 'Double-click "Start the rerun"',
        'Wait until "1 of 1 test passed" appears', 'Verify "Café is closed" appears',
        "Click the Tests link", "Click Failing", 'Verify "No test is failing" appears')
    Run(visitor).assert_passed()
    assert len(api.json("runs")["runs"]) == 6

    assert project.cli("runs", "prune", "--older-than", "1ms").code == 0
    insights = api.json("insights")
    assert insights["slowest"] == [] and not any(period["runs"] for period in insights["periods"])


def test_a_flaky_test_is_the_same_on_every_page(project, site):
    answers = iter([500, 200])
    site.pages |= {"/wobbly": lambda _: (next(answers, 200), {}, ""), "/down": (500, {}, "")}
    steps = ["Send a GET request to /wobbly", "Verify the response is successful"]
    project.test("wobbly", *steps)
    down = project.test("down", "Send a GET request to /down", steps[1])
    api = open_dashboard(project)
    for run_id in ["r_failed", "r_flipped"]:
        run_as(project, run_id, "--build-tag=b7")

    def flaky():
        insights = api.json("insights")
        listed = [history["info"]["name"] for history in insights["flaky"]]
        assert names(api, "state=flaky") == listed and insights["flakyTests"] == len(listed)
        return listed

    assert flaky() == ["wobbly"]
    assert {bar["name"]: bar["outcome"] for bar in api.json("runs/r_flipped/timeline")["attempts"]
            } == {"wobbly": "flaky", "down": "failed"}
    again = finished(api, api.json("runs/r_flipped/rerun?only=failed", "POST")["id"])
    assert (again["flaky"], again["carried"], again["buildTag"]) == (0, 1, "")
    assert [row["status"] for row in api.json(f"runs/{again['id']}/tests")["tests"]] == [
        "failed", "carried"]
    down.unlink()
    project.test("wobbly", *steps, "Verify the response is empty")
    assert project.cli("run").code == 0 and flaky() == []


def test_a_renamed_test_leaves_the_failing_but_a_neighbour_does_not_replace_it(project):
    def run(*tests):
        project.write("tests/all.yaml", "---\n".join(
            f"name: {name}\nsteps: [GET /, Verify the response status is {status}]\n"
            for name, status in tests))
        project.cli("run", "--grep", tests[0][0])
        failing = names(api, "state=failing")
        assert [row["history"]["info"]["name"]
                for row in api.json("insights")["failing"]] == failing
        return failing

    api = open_dashboard(project)
    assert run(("Checkout works", 201)) == ["Checkout works"]
    assert run(("Search opens", 200), ("Checkout works", 201)) == ["Checkout works"]
    assert run(("Paying works", 201)) == ["Paying works"]


def test_what_never_ran_has_not_failed_and_says_why_it_waits(project, site, cluster):
    api = Api(cluster.start().url)
    project.configure(use={"timeout": {"expect": "100ms"}})
    project.test("home", "Verify Home appears")
    finished(api, cluster.submit("--queue-timeout", "1ms"))
    waiting = cluster.submit("--require", "gpu=yes")
    assert "gpu=yes" in wait_until(
        lambda: "agent" in (why := api.json(f"runs/{waiting}/tests/0")["waiting"]) and why, "why")
    api.json(f"runs/{waiting}/cancel", "POST")
    assert finished(api, waiting)["cancelled"] == 1
    assert "0 of 1 passed, 1 cancelled" in cluster.cli("runs", "watch", waiting).stdout
    assert names(api, "state=failing") == []

    cluster.add_agent("builder")
    [node] = api.json("fleet")["nodes"]
    api.json(f"nodes/{node['id']}/drain", "POST")
    add_suite(project, "pair", {"name": "first", "steps": ["Verify Home appears"]},
              {"name": "second", "steps": ["Verify Away appears"]})
    suite = cluster.submit("--suite")
    wait_until(lambda: "drained" in api.json(f"runs/{suite}/tests/0")["waiting"], "the reason")
    resumed_ms = time.time() * 1000
    api.json(f"nodes/{node['id']}/resume", "POST")
    run = finished(api, suite)
    assert [(bar["name"], bar["outcome"]) for bar in api.json(f"runs/{suite}/timeline")["attempts"]
            ] == [("first", "passed"), ("second", "failed")]
    closed = f"http://127.0.0.1:{free_ports(1)[0]}"
    project.configure(registry={"targets": {"app": {"url": closed}}})
    assert finished(api, cluster.submit("tests/home.yaml"))["startedMs"]
    periods = api.json("insights")["periods"]
    assert [sum(period[count] for period in periods) for count in [
        "passed", "failed", "errors", "timedRuns", "durationMs"]] == [
            1, 1, 2, 1, run["finishedMs"] - run["startedMs"]]
    summary = project.root / "summary.md"
    cluster.cli("runs", "watch", suite, "--markdown-output", summary)
    took, unit = re.search(r"took ([\d.]+)(m?s)", summary.read_text()).groups()
    assert float(took) * {"s": 1000, "ms": 1}[unit] == pytest.approx(
        run["finishedMs"] - run["startedMs"], abs=100 if unit == "s" else 0)
    assert run["startedMs"] >= resumed_ms - 1 > run["createdMs"]
    assert json.loads(api.ask("/api/runs/" + suite + "/tests?status=error").body)["total"] == 0


def test_paging_goes_both_ways(project, cluster):
    cluster.start()
    project.write("tests/many.yaml", "---\n".join(
        f"name: case {number:03}\nsteps: [Verify Home appears]\n" for number in range(120)))
    oldest = cluster.submit("--project", "shop", "--queue-timeout", "1ms")
    project.test("one", "Verify Home appears")
    newest = [cluster.submit("tests/one.yaml") for _ in range(2)][-1]
    visitor = visitor_of(f"{cluster.url}/runs/{oldest}?offset=9000", project)
    visitor.test(
        "paging", 'Wait until "101–120 of 120" appears', "Click Previous",
        'Verify "case 050" appears',
        """Verify the script "Math.round(document.querySelector('[aria-label=Tests]')"""
        """.getBoundingClientRect().top)" returns "0\"""",
        "Go back", 'Verify "101–120 of 120" appears',
        'Verify the heading is "120 of 120 tests could not be judged"',
        "Go to /runs?limit=1", "Click Older", "Click Older", f'Verify "{oldest}" appears',
        "Click Newer", "Click Newer", f'Verify "{newest}" appears', "Verify Newer is disabled",
        'Select "shop" from Project', "Click the Tests link",
        'Verify the URL ends with "/tests?project=shop"',
        'Verify the row for "case 007" shows "shop"')
    Run(visitor).assert_passed()
