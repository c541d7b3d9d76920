"""Reading a workspace, and choosing what to run. No browser starts here."""

import re

import pytest

from e2e.test_english import CASES
from workspaces import add_hook, add_suite, selected

OLDER_CONFIG = """
workspace:
  testMatch: [tests/**/*.yaml]
  suiteMatch: [suites/**/*.suite.yaml]
  hooksFile: hooks.yaml
  agentRules: ./agent-rules.md
  envFile: .env
  secretsFile: .env.secrets.local
services:
  dashboard: {port: 3470, artifactsDir: .agent-qa/artifacts}
  mcp: {enabled: true, transport: http, host: 127.0.0.1, port: 3471, path: /mcp}
  cache: {dir: .agent-qa/cache, ttl: 7d}
  logging: {level: warn}
  recording: {enabled: true}
  memory: {enabled: true, provider: local}
registry:
  llms:
    - {name: main, provider: openai-compatible, model: m, baseURL: "http://localhost:1/v1",
       screenshotSize: 50kb, effectiveResolution: 500}
  targets:
    app: {platform: web, url: "http://localhost:1"}
    phone: {platform: android, appPackage: a.b, app: {path: a.apk, browserstack: bs://x}}
  devices:
    pixel: {platform: android, transport: local, match: {avd: Pixel}}
  providers: {browserstack: {}}
plugins:
  auth: [{package: "@vostride/agent-qa-subscription-auth"}]
use:
  headless: true
  browser: {name: chromium, headless: true, viewport: {width: 1280, height: 720}}
  mobile: {appState: preserve}
  timeout: {step: 5m, test: 30 mins, navigation: 1m}
  healing: {maxAttempts: 3}
  planner: {maxSubActions: 10, previousStepCount: 5}
  logCapture: {console: true, network: true}
  parallel: false
  llm: main
"""
NEWER_CONFIG = """
services:
  authState: {dir: states}
  vision: {screenshotSize: 256k, effectiveResolution: 768}
  accessibility: {enabled: false, standard: wcag2aa, disableRules: [region]}
analytics: {passRateScope: {attributes: {branch: main, os: {regex: ^lin}}}}
plugins: [{name: kernel, package: "@vostride/agent-qa-plugin-kernel", options: {a: 1}}]
registry:
  targets:
    app: {platform: web, url: "http://localhost:1", product: shop, environment: local}
  devices:
    pixel: {platform: android, model: Pixel 8, os: "14", remote: cloud, capabilities: {x: null}}
  remotes:
    - {name: cloud, plugin: kernel, settings: {apiKey: "{{secret:K}}"}, uploadTimeout: 1m}
    - name: grid
      protocol: playwright
      url: "wss://grid.test/pw?v={{playwright:version}}"
      query: {caps: {os: linux, accessKey: "{{secret:K}}"}}
      basicAuth: {user: me, password: "{{secret:K}}"}
"""


def test_both_dialects_are_valid(project):
    project.test("old", {"step": "Click Go", "retries": 1, "screenshot": True, "maxAttempts": 2})
    project.write("agent-qa.local.yaml", "devices: {}\n")
    project.write("agent-qa.config.yaml", OLDER_CONFIG)
    result = project.cli("validate")
    assert result.code == 0, result.output
    assert sorted(re.findall(r"(\S+) has no effect", result.stdout)) == sorted([
        "services.mcp.transport", "services.mcp.host", "services.mcp.path",
        "services.cache.ttl", "services.memory", "registry.targets.phone.app.browserstack",
        "registry.devices.pixel.transport", "registry.devices.pixel.match", "registry.providers",
        "plugins.auth", "use.headless", "services.mcp.enabled", "services.mcp.port", "file"])

    (project.root / "agent-qa.local.yaml").unlink()
    project.write("agent-qa.config.yaml", NEWER_CONFIG)
    assert project.cli("validate").output == "✔ All files valid (2 file(s) checked)\n"


def test_every_error_comes_at_once_with_its_place(project):
    project.write("agent-qa.config.yaml", """\
use: {timeout: {step: 30}, llm: nobody}
registry:
  targets: {app: {platform: web, url: "http://localhost:1"}, bare: {platform: web}}
  llms: [{name: m, provider: openai, model: x}]
  remotes:
    - {name: r, protocol: cdp, url: "ws://grid.test", headers: {X-Token: plain, A: "{{secret:K}}"}}
""")
    project.write("tests/a.yaml", """\
target: ap
setup: [h_absent]
meta: {retrys: 1}
steps:
  - Verify total: 5
  - Type {{NAME}} into Name
  - step: Open it
    capture: {variable: X, method: regex, pattern: "("}
""")
    project.write("tests/fine.yaml", "test-id: t_fine\ntarget: app\nsteps: [Click Go]")
    project.write("suites/s.suite.yaml", """\
target: app
tests:
  - {test: tests/fine.yaml, id: t_other}
  - {test: ../outside.yaml}
""")
    expected = {
        "agent-qa.config.yaml:1:23": "must be a duration",
        "agent-qa.config.yaml:1:33": 'unknown model "nobody"',
        "agent-qa.config.yaml:3:68": 'needs "url"',
        "agent-qa.config.yaml:4:30": "Use openai-compatible",
        "agent-qa.config.yaml:6:37": "unencrypted",
        "agent-qa.config.yaml:6:74": "X-Token is a credential",
        "tests/a.yaml:1:9": 'Did you mean "app"?',
        "tests/a.yaml:2:9": "unknown hook",
        "tests/a.yaml:3:8": 'Did you mean "retries"?',
        "tests/a.yaml:5:5": "Put single quotes around the whole step",
        "tests/a.yaml:6:5": "Write {{env:NAME}}",
        "tests/a.yaml:8:52": "regular expression",
        "suites/s.suite.yaml:3:33": "not the test-id of tests/fine.yaml",
        "suites/s.suite.yaml:4:12": "has no file ../outside.yaml",
    }
    for command, code in (["validate"], 1), (["run", "--all"], 2):
        result = project.cli(*command)
        found = dict(re.findall(r"^  (\S+): (.*)", result.stderr, re.M))
        assert result.code == code and list(found) == sorted(expected), result.output
        assert [place for place in expected if expected[place] not in found[place]] == []


def test_run_stops_only_for_the_selected_files(project):
    project.test("fine", "Click Go", tags=["smoke"])
    project.test("lacking", "Click Go", setup=["h_absent"])
    assert selected(project, "--tag", "smoke") == ["fine"]
    project.write("tests/broken.yaml", "steps: [")
    assert selected(project, "tests/fine.yaml") == ["fine"]
    assert project.cli("run", "--dry-run").code == 2


def test_files_as_people_save_them(project):
    text = ("name: Café 東京\nmeta: &m {retries: 2}\nuse: {timeout: {<<: {step: 7s}, wait: 9s}}\n"
            "steps:\n  - >\n    Click\n    Go\n---\n---\nname: Second\nsteps: [Click Go]\n")
    encodings = {"crlf": text.replace("\n", "\r\n").encode(), "bom": text.encode("utf-8-sig"),
                 "power shell": text.replace("\n", "\r\n").encode("utf-16"), "clean": text}
    for name, content in encodings.items():
        project.write(f"tests/{name}/é.yaml", content)
    outputs = {re.sub(r"tests/.*/", "", project.cli(
        "run", "--config-debug", f"tests/{name}").output) for name in encodings}
    [output] = outputs
    assert output.startswith("Café 東京\n") and "\nSecond\n" in output
    assert re.search(r"use.timeout.step +7s +é.yaml:3:28", output)


@pytest.mark.parametrize("content, words", [
    ("a: &a0 [x, x]\n" + "".join(
        f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 40)), "1,000,000 nodes"),
    ("steps: " + "[" * 100 + "]" * 100, "64 levels"),
    ("#" * (9 << 20), "8 MiB"),
    ("steps:\n" + "- Click Go\n" * 2001, "2,000 steps"),
    ("steps:\n- Click " + "o" * 17000, "16 KiB"),
    ("steps: [Click Go]\nname:\u00a0Pasted", "big.yaml:2:6: YAML does not take this no-break"),
], ids=["alias bomb", "depth", "size", "steps", "step", "no-break space"])
def test_a_refusal_names_its_cause(project, content, words):
    project.write("tests/big.yaml", content)
    result = project.cli("validate")
    assert result.code == 1 and words in result.stderr


def test_precedence(project):
    project.configure(use={"browser": {"headless": True, "locale": "config"}, "workers": 2,
                           "timeout": {"step": "1s", "test": "1s", "wait": "1s"}})
    add_suite(project, "s", {"name": "m", "steps": ["Click Go"], "meta": {"retries": 1},
                             "use": {"timeout": {"test": "3s"}}},
              use={"timeout": {"step": "2s", "test": "2s"}})
    result = project.cli("run", "--suite", "--config-debug", "--retries", "4", "--no-cache",
                         env={"AGENT_QA_HEADLESS": "false"})
    rows = {key: (value, source.split(":")[0])
            for key, value, source in re.findall(r"^  (\S+) +(\S+) +(\S+)$", result.stdout, re.M)}
    assert rows["use.timeout.navigation"] == ("2m", "default")
    assert rows["use.timeout.wait"] == ("1s", "agent-qa.config.yaml")
    assert rows["use.browser.headless"] == ("false", "AGENT_QA_HEADLESS")
    assert rows["use.timeout.step"] == ("2s", "suites/s.suite.yaml")
    assert rows["use.timeout.test"] == ("3s", "members/m.yaml")
    assert rows["meta.retries"] == ("4", "--retries")
    assert rows["use.cache"] == ("false", "--disable-cache")


def test_selection(project):
    project.test("a", "Click Go", tags=["smoke"], use={"authState": "admin"})
    project.test("b", "Click Go", tags=["smoke", "slow"])
    project.test("c", "Click Go", use={"authState": {"name": "admin", "capture": True}})
    project.test("d", "Click Go")
    add_suite(project, "flow", {"name": "m", "steps": ["Click Go"]},
              {"name": "n", "steps": ["Click Go"], "tags": ["slow"]})
    for arguments, names in [
        ("", "c a b d"), ("--suite", "m n"), ("suites", "m n"), ("--all", "c m n a b d"),
        ("tests/d.yaml tests/[bd].yaml", "d b"), ("--var A=1 B=2 tests/d.yaml", "d"),
        ("--all --tag slow", "m n b"), ("--all --exclude-tag slow,smoke", "c m d"),
        ("--all --grep ^(FLOW|d)$", "m n d"), ("--shard 1/2", "c a"), ("--shard 2/2", "b d"),
        ("--shard 1/4", "c a"), ("tests/b.yaml --repeat 2", "b b (repeat 2)"),
    ]:
        assert " ".join(selected(project, *arguments.split())) == names, arguments
    listed = project.cli("run", "--list-tests", "tests/d.yaml").stdout
    assert listed == f"Discovered 1 test file(s):\n{project.root}/tests/d.yaml\n"
    for arguments, words in [
        ("--suite --all", "only one of"), ("tests/d.yaml suites/flow.suite.yaml", "both"),
        ("tests/e.yaml", "no test matches"), ("--grep none", "filters"), ("--shard 3/2", "I/N"),
        ("--shard 9/9", "shard is empty"), ("--platform ios", "filters"), ("--grep (", "--grep"),
        ("--workers 0", "--workers: "), ("--browser opera", "chromium, firefox"),
        ("--repeat 99999", "200,000"), ("--target-url shop=http://x", 'unknown target "shop"'),
        ("--wait-for-target 5", "needs a unit"), ("--run-attr x", "NAME=VALUE"),
    ]:
        result = project.cli("run", "--dry-run", *arguments.split())
        assert result.code == 2 and words in result.stderr, arguments


def test_validate_lists_the_steps_that_need_a_model(project):
    project.write("phrases.yaml", {"Frobnicate {thing}": ["Click {thing}"]})
    hook = add_hook(project, "seed", "true", retries=3)
    project.test("mixed", "Click Save", "Frobnicate the widget",
                 'Run the seed hook {{runHook:"%s"}}.' % hook, "Verify the prices are reasonable")
    result = project.cli("validate")
    assert result.code == 0
    assert re.findall(r"tests/mixed.yaml:(\d+)", result.stdout) == ["8"]
    assert '"retries" is ignored' in result.stdout
    assert "(3 file(s) checked)" in project.cli("validate", "hooks.yaml").stdout


def test_validate_foresees_a_model_from_the_words_alone(project):
    certain = ["Verify the date is in the future", "Verify Total equals the sum of the rows",
               "Verify the total is greater than the subtotal", "Click the cheapest product",
               "Select a random country", "Type a valid email into Email",
               "Fill in the form with valid data", "For each row, click Delete",
               "Find a product on sale", "Go to wherever tasks are kept"]
    possible = ["Solve the captcha", "Archive the invoice"]
    plain = ["Click Sort by the most recent", 'Type "a valid email" into Email', "Click Save",
             "Verify the banner says Items add up", "Fill in the form with the name Rita"]
    project.test("mixed", *certain, *possible, *plain)
    listed = [re.findall(r"mixed.yaml:\d+: (.*)", part)
              for part in project.cli("validate").stdout.split("unless a control")]
    assert listed == [certain, possible]


def test_validate_foresees_no_model_for_a_step_that_runs_without_one(project):
    for index, (name, case) in enumerate(CASES.items()):
        project.write(f"tests/{index}.yaml", {"name": name, "steps": [
            step for step in case["steps"] if "{{" not in str(step)]})
    result = project.cli("validate")
    assert result.code == 0 and "or other words" not in result.stdout, result.output
