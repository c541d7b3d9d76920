"""Data rows, own variables, setup and teardown in English, soft checks and hooks' needs."""

import base64
import hmac
import signal
import time

import pytest

from errands import Trials, as_json, workbook
from workspaces import Run, add_hook, add_suite, inline, selected


def get(path):
    return f'Send a GET request to "{path}"'


def test_each_row_is_a_test(project, site, either_mode):
    site.pages["/van"] = lambda request: as_json({"sold": "Ash" in request.path})
    steps = [get("/van?name={{env:van}}&at={{env:AT}}&due={{env:Due_on}}"),
             'Verify "sold" in the response is false']
    project.write("tests/vans.csv", '\ufeffvan;Due on\r\n"Elm; old";a\r\n\r\nFir;\r\n')
    workbook(project.root / "vans.xlsx", [["van", "Due on"], [18.1, (47910,)], ["Yew"]])
    env = {"AT": "{{env:van}}!"}
    project.test("List {{env:van}}", *steps, env=env,
                 data=[{"van": "Oak", "Due_on": 1}, {"van": "Ash", "Due_on": "007"}])
    project.test("Text", *steps, env=env, data="vans.csv")
    project.test("Book", *steps, env=env, data="vans.xlsx")

    run = Run(project)

    assert run.outcomes == {"List Oak": "passed", "List Ash": "failed", **dict.fromkeys(
        ["Text [Elm; old]", "Text [Fir]", "Book [18.1]", "Book [Yew]"], "passed")}
    assert {"/van?name=18.1&at=18.1%21&due=2031-03-03", "/van?name=Ash&at=Ash%21&due=007",
            "/van?name=Yew&at=Yew%21&due="} <= set(site.requests)
    assert list(Run(project, "--last-failed").outcomes) == ["List Ash"]
    assert selected(project, "--grep", "Fir") == ["Text [Fir]"]
    assert "List" not in project.cli("quarantine", "suggest").stdout


def test_data_as_people_save_it(project):
    project.test("Row <{{env:a}}|{{env:b}}>", get("/"), data="a.csv")
    for text in ('a, b\n Oak , " x,y"\n', 'a,b,\nOak," x,y",\n', 'sep=;\r\na;b\r\nOak;" x,y"\r\n'):
        project.write("a.csv", text)
        assert selected(project) == ["Row <Oak| x,y>"], text


@pytest.mark.parametrize("data, file, words", [
    ("a.csv", "a,b\n1,2\n3\n", "row 3 has 1 cells"), ("a.csv", "a,b\n1,2,3\n", "row 2 has 3"),
    ("a.csv", "", "no rows"), ("a.csv", "a,b\n", "no rows"), ("a.csv", 'a\n"1\n', "never closed"),
    ("a.csv", "a,\n1,2\n", "row 2 has 2"),
    ("a.csv", "a,a\n1,2\n", "name of its own"), ("a.csv", b"a\n\xe9\n", "not UTF-8"),
    ("a.xlsx", "a,b", "damaged"), ("b.csv", "", "no such file"), ([], "", "at least one row"),
    (None, "", "at least one row"), ([{"a": 1}, {"b": 2}], "", 'has no "a"'),
    ([{"a": [1]}], "", "one value"), ([{"b": 1}], "", "no column of the data"),
])
def test_bad_data_stops_the_run(project, data, file, words):
    project.write("a.xlsx" if data == "a.xlsx" else "a.csv", file)
    project.test("Row {{env:a}}", get("/"), data=data)
    result = project.cli("run")
    assert result.code == 2 and words in result.output, result.output


def test_a_missing_column_names_its_row(project):
    project.test("vans", get("/?at={{env:depot}}"), data=[{"van": "Oak", "load": 1}])
    assert 'row "Oak" has no column depot' in (error := Run(project).error("vans [Oak]"))
    assert "Its columns are van, load" in error


def totp(key, period):
    digest = hmac.digest(base64.b32decode(key), int(period).to_bytes(8, "big"), "sha1")
    return f"{int.from_bytes(digest[digest[-1] & 15:][:4], 'big') % 2**31 % 10**6:06}"


def test_made_values(project, site):
    key = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"
    project.write(".env.secrets.local", f"OTP={key}\nBAD=not-a-key!\n")
    trials = Trials(project)
    trials.fails("found 404", get("/u/{{unique}}/{{env:MAIL}}"),
                 "Verify the response status is 200", env={"MAIL": "{{unique}}"},
                 meta={"retries": 1})
    trials.passes("code", get("/code/{{totp:OTP}}"))
    trials.passes("flag", get("/flag/{{env:A}}"), env={"A": "own"})
    trials.fails("not a key in base32", get("/{{totp:BAD}}"))
    trials.fails("variable van is not set", get("/{{env:van}}"))
    began = time.time() // 30

    trials.run("--var", "A=cli")

    tries = [path.split("/")[2:] for path in site.requests if path.startswith("/u/")]
    assert len({first for first, _ in tries}) == 2 and all(a == b for a, b in tries)
    assert {f"/code/{totp(key, began + later)}" for later in range(4)} & set(site.requests)
    assert "/flag/cli" in site.requests


def test_setup_and_teardown_in_english(project, site, either_mode):
    site.pages["/make"] = as_json({"id": 7})
    greet = add_hook(project, "greet", 'echo "SAID=$WHO-$ID" >/tmp/agent-qa.env')
    make = [get("/make"), 'Remember "id" from the response as ID']
    project.test("lone", 'Verify SAID is exactly "bo7-7"', 'Verify "Gone" appears', get("/never"),
                 setup=[*make, {"hook": greet, "with": {"WHO": "bo{{env:ID}}"}}],
                 teardown=["Verify the response status is 500", get("/drop/{{env:ID}}")])
    run = Run(project)
    assert [path for path in site.requests if "favicon" not in path] == ["/make", "/", "/drop/7"]
    result = run.tests["lone"]["result"]
    assert result["failedStep"]["text"] == 'Verify "Gone" appears'
    assert "also failed" in result["failure"]["hint"]

    project.test("lone", get("/make"), teardown=["Verify the response status is 500"])
    assert Run(project).outcomes == {"lone": "failed"}

    site.requests.clear()
    add_suite(project, "all",
              {"name": "one", "setup": [greet], "steps": [get("/one/{{env:SAID}}")]},
              {"name": "two", "steps": [{"step": inline(greet), "with": {"WHO": "al"}},
                                        get("/two/{{env:SAID}}"), "Verify the response is ok"]},
              {"name": "three", "steps": [get("/three")]},
              setup=make, teardown=[get("/drop/{{env:ID}}")])
    assert Run(project, "--suite").outcomes == {
        "one": "passed", "two": "failed", "three": "skipped"}
    assert site.requests == ["/make", "/one/-7", "/two/al-7", "/drop/7"]


def test_hooks_use_the_projects_packages(project, either_mode):
    for folder, needs, code in [
            ("top", {"leaf": "2"}, 'module.exports = "top" + require("leaf")'),
            ("top/node_modules/leaf", {}, "module.exports = 2"), ("leaf", {}, "module.exports = 1"),
            ("unused", {}, "")]:
        project.write(f"node_modules/{folder}/index.js", code)
        project.write(f"node_modules/{folder}/package.json", str({"dependencies": needs})
                      .replace("'", '"'))
    project.write(".venv/lib/python3.11/site-packages/depots/__init__.py", "NAME = 'Leeds'")
    project.write("shop/__init__.py", "from depots import NAME")
    node = add_hook(project, "node", """
        import top from "top"; import leaf from "leaf"; import fs from "node:fs";
        fs.writeFileSync("/tmp/agent-qa.env", `A=${top}${leaf} ${fs.readdirSync("node_modules")}`);
    """, "node")
    python = add_hook(project, "python", "import os, shop\n"
                      "open('/tmp/agent-qa.env', 'w').write('B=' + shop.NAME)", "python")
    project.test("uses", get("/"), 'Verify A is exactly "top21 leaf,top"',
                 'Verify B is exactly "Leeds"', setup=[node, python])
    Run(project).assert_passed()


def test_soft_checks_and_failures_in_phrases(project, site):
    project.configure(use={"timeout": {"expect": "50ms"}})
    project.write("phrases.yaml", 'look around:\n  - Verify "Home" appears\n  - Seek Oak\n'
                  'seek {tree}:\n  - Verify {tree} appears\n')
    project.test("soft", {"step": 'Verify "One" appears', "soft": True},
                 'Softly verify "Two" appears', get("/reached"))
    project.test("no soft action", {"step": "Click Nothing", "soft": True}, get("/never"))
    project.test("inner", "Look around")

    run = Run(project)

    assert set(run.outcomes.values()) == {"failed"}
    assert "/reached" in site.requests and "/never" not in site.requests
    assert '"One"' in run.error("soft") and "Step 2 (line 7) also failed" in run.result.output
    assert "Seek Oak (phrases.yaml:3)" in run.result.output
    assert "Verify Oak appears (phrases.yaml:5)" in run.result.output


@pytest.mark.parametrize("stuck", [get("/held"), "Go to /held"])
def test_a_teardown_cleans_up_after_a_cancel(project, site, held, stuck):
    sent = []
    site.pages["/in"] = 200, {"Set-Cookie": "sid=s1"}, "In"
    site.pages["/drop"] = lambda request: sent.append(request.headers["Cookie"]) or (
        200, {"Set-Cookie": "sid=s2"}, "")
    project.test("stuck", get("/in"), stuck, teardown=[get("/drop"), get("/drop")])
    running = project.start("run")
    assert held.wait(60)
    assert running.finish(signal.SIGINT).code == 130
    assert sent == ["sid=s1", "sid=s2"]
