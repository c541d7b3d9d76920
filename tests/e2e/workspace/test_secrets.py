import base64
import json
import urllib.parse

from scripted_model import done
from workspaces import Run, add_hook, equals, files_holding

SECRET = 'Tr0ub4dor&"3 é/x'
PAGE = """<form><label>Token <input name=token></label> <button>Send</button></form><p id=echo></p>
<script>
document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  const token = event.target.token.value;
  const base64 = (text) => btoa(String.fromCharCode(...new TextEncoder().encode(text)));
  console.log(token, JSON.stringify({token}), base64(token), base64("me:" + token));
  await fetch("/got?" + new URLSearchParams({token}));
  await fetch("/again/" + encodeURIComponent(token));
  echo.textContent = "You sent " + token;
};
</script>"""


def test_no_file_or_stream_of_a_run_holds_the_secret(project, site, either_mode):
    site.pages["/"] = PAGE
    project.write(".env.secrets.local", f"TOKEN='{SECRET}'\n")
    hook = add_hook(project, "echo", """
        echo "$TOKEN"; printf %s "$TOKEN" | base64 >&2
        printf 'SAME=%s\\nBEARER=Bearer %s\\n' "$TOKEN" "$TOKEN" >/tmp/agent-qa.env""")
    project.test(
        "echoed",
        'Type "{{secret:TOKEN}}" into Token and click Send',
        'Verify "You sent {{secret:TOKEN}}" appears',
        'Type "{{env:BEARER}}" into Token and click Send',
        "Go to /?token={{secret:TOKEN}}",
        'Type "{{secret:TOKEN}}" into Token',
        'Verify the Token field contains "something else"',
        setup=[hook])
    junit = project.root.parent / "junit.xml"

    run = Run(project, "--junit-output", junit, "--screenshot-mode", "every-step",
              env={"AGENT_QA_LIVE_EVENTS": "true", "GITHUB_ACTIONS": "true"})

    assert run.tests["echoed"]["result"]["failedStep"]["index"] == 5, run.result.output
    received = [urllib.parse.parse_qs(urllib.parse.urlsplit(path).query).get("token")
                for path in site.requests]
    assert [token for token in received if token] == [[SECRET], [f"Bearer {SECRET}"], [SECRET]]
    assert [variable["name"] for variable in run.hooks("echoed")[0]["variables"]] == ["BEARER"]
    shown = run.result.output
    for kind in "console", "network", "aria", "hooks":
        evidence = project.cli("runs", "evidence", run.result.run_id, "--kind", kind).stdout
        assert "[secret:TOKEN]" in evidence, kind
        shown += evidence
    for form in (SECRET, "Tr0ub4dor", json.dumps(SECRET)[1:-1],
                 base64.b64encode(SECRET.encode()).decode()[:16],
                 base64.b64encode(f"me:{SECRET}".encode()).decode()[4:20]):
        assert form not in shown
        assert set(files_holding(project.root.parent, form)) <= {
            project.root / ".env.secrets.local"}


def test_a_screenshot_does_not_depend_on_the_secret(project, site, on_fleet):
    site.pages["/"] = "<style>*{caret-color:transparent}</style><label>Token <input></label>"
    for name in "secret:A", "secret:B", "env:C", "env:D":
        project.test(name, {"step": 'Type "{{%s}}" into Token' % name, "screenshot": True})
    run = Run(project, "--var", "C=1357924680", "D=8642097531",
              env={"AGENT_QA_SECRET_A": "1122334455", "AGENT_QA_SECRET_B": "9988776600"})
    run.assert_passed()
    shots = {name: test["tries"][0]["steps"][0]["screenshot"] for name, test in run.tests.items()}
    assert shots["secret:A"] == shots["secret:B"] != ""
    assert shots["env:C"] != shots["env:D"]


def test_a_job_masks_a_secret_that_it_is_not_given(project, site, on_fleet):
    site.pages["/"] = "<p>Your key: tok/9f3a-71</p><script>fetch('/seen?tok%2F9f3a-71')</script>"
    project.write(".env.secrets.local", "KEY=tok/9f3a-71\n")
    project.test("shown", 'Verify "Revoked" appears')
    run = Run(project)
    for kind in "aria", "network":
        assert "[secret:KEY]" in project.cli("runs", "evidence", run.result.run_id, "--kind",
                                             kind).stdout
    assert project.cli("runs", "rerun", run.result.run_id).code == 1
    assert files_holding(project.root.parent, "9f3a-71") == [project.root / ".env.secrets.local"]


def test_only_a_step_that_names_a_secret_types_it(project, site):
    site.pages["/"] = """<form action=/in><label>Password <input name=p type=password></label>
        <button>Go</button></form><p>Hint: [secret:PW]</p>"""
    site.pages["/in"] = "<h1>In</h1>"
    project.write(".env.secrets.local", "PW=from the file\nGRID=grid-key\nOTHER=x-y-z\n")
    project.configure(registry={"remotes": [{
        "name": "grid", "protocol": "cdp", "url": "wss://grid.test/?key={{secret:GRID}}"}]})
    project.write("phrases.yaml", {"Let me in": ["Type {{secret:PW}} into Password", "Click Go"]})
    hook = add_hook(project, "look", 'echo "SEEN=${GRID:-none}/${#OTHER}" >/tmp/agent-qa.env')
    project.test("common word", "Type {{secret:PW}} into the password field", "Click Go")
    project.test("phrase", "Let me in", 'Verify "In" appears')
    project.test("hook", equals("SEEN", "none/5"), setup=[hook])
    project.test("unset", "Type {{secret:NOPE}} into Password")
    project.test("lured", {"step": 'Verify "Hint" appears', "capture": {
        "variable": "HINT", "method": "regex", "pattern": "Hint: (.*)"}},
        'Type "{{env:HINT}}" into Password')

    run = Run(project, env={"AGENT_QA_SECRET_PW": "password"})

    assert run.outcomes == {"common word": "passed", "phrase": "passed", "hook": "passed",
                            "unset": "failed", "lured": "failed"}, run.result.output
    assert site.requests.count("/in?p=password") == 2
    assert "AGENT_QA_SECRET_NOPE" in run.error("unset")
    assert "does not name the secret PW" in run.error("lured")

    project.test("connection", "Type {{secret:GRID}} into Password")
    project.configure(registry={"targets": {"app": {"url": site.url + "/?{{secret:GRID}}"}}})
    refused = project.cli("run", "tests/connection.yaml")
    assert refused.code == 2
    assert refused.stderr.count("the secret GRID is for connecting") == 2


def test_a_secret_can_be_an_address(project, site):
    site.pages["/magic"] = "<h1>Inside</h1>"
    project.configure(registry={"targets": {"app": {"url": "{{secret:BASE}}"}}})
    project.test("link", "Go to {{secret:LINK}}", 'Verify "Inside" appears',
                 "Go to /", 'Verify "Home" appears')
    run = Run(project, env={"AGENT_QA_SECRET_BASE": site.url,
                            "AGENT_QA_SECRET_LINK": f"{site.url}/magic?key=open-sesame"})
    run.assert_passed()
    assert files_holding(project.root.parent, site.url) == []
    assert files_holding(project.root.parent, "open-sesame") == []


MONOSPACED = "<style>* {font: 16px monospace; caret-color: transparent}</style>"
ECHOES = {
    "grouped": """<label>Code <input oninput="value = value.replace(/\\W/g, '')
        .replace(/(....)(?=.)/g, '$1-')"></label>""",
    "changed": """<label>Code <input onblur="value = [...value].reverse().join('.')"></label>""",
    "boxes": "<label>Code <input size=2 maxlength=2></label>" + "<input size=2 maxlength=2>" * 7
             + """<script>oninput = ({target}) => target.value.length > 1 &&
                  [...document.querySelectorAll("input")].find((box) => !box.value)?.focus()
                  </script>""",
    "slots": """<label>Code <input style="color: transparent" oninput="slots.innerHTML =
        [...value].map((each) => `<div>${each}</div>`).join(' ')"></label><div id=slots></div>""",
    "mirrored": "<label>Code <input maxlength=1></label>" + "<input maxlength=1>" * 15
                + """<script>oninput = ({target}) => { target.defaultValue = target.value;
                     [...document.querySelectorAll("input")].find((box) => !box.value)?.focus() }
                     </script>""",
    "lagging": """<label>Code <input type=password onkeydown="echo.textContent = value"></label>
        <p id=echo></p>""",
    "encoded": """<label>Code <input type=password oninput="echo.textContent =
        btoa(value).replace(/.{10}/g, '$&\\n')"></label><pre id=echo></pre>""",
}


def test_what_a_page_makes_of_a_typed_secret_is_hidden(project, site):
    """The evidence is the same for two secrets, and so tells nothing of either."""
    for name, page in ECHOES.items():
        site.pages[f"/{name}"] = f"{MONOSPACED}{page}<button>Next</button>"
        project.test(name, f"Go to /{name}", "Type {{secret:CODE}} into Code", "Click Next",
                     {"step": 'Verify Code is "other"', "timeout": "1s"})
    evidence = []
    for code in "4000056655665556", "5105982737194823":
        run = Run(project, env={"AGENT_QA_SECRET_CODE": code})
        steps = {name: test["result"]["failedStep"] for name, test in run.tests.items()}
        assert {step["index"] for step in steps.values()} == {3}, run.result.output
        assert all(step["screenshot"] for step in steps.values())
        evidence.append({name: [
            step["failure"]["message"], step["screenshot"],
            project.cli("runs", "evidence", run.result.run_id, "--kind", "aria", "--test",
                        list(steps).index(name)).stdout] for name, step in steps.items()})
    assert evidence[0] == evidence[1]


def test_a_model_is_told_no_part_of_a_secret(project, site, model):
    site.pages["/"] = ECHOES["lagging"] + "<p>Write to help@example.test</p>"
    project.test("echo", "Type {{secret:CODE}} into Code", "Frobnicate the widget", setup=[
        add_hook(project, "carries-every-secret", "true")])
    model.on("Frobnicate", done())
    project.cli("run", env={"AGENT_QA_SECRET_CODE": "sk-4f9a81c2e7b05d36xQz",
                            "AGENT_QA_SECRET_MAIL": "rita@example.test"})
    asked = str(model.calls)
    assert "[part of a secret]" in asked and "help@example.test" in asked
    assert "4f9a81c2" not in asked
