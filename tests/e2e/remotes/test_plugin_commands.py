"""plugins list, describe and check, and what validate and doctor say of remotes."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from harness import BINARY, ROOT
from vendors.cdp_vendors import Kernel
from vendors.packages import Journals, add_package
from vendors.projects import BUNDLED, on, remotes_for, use_remotes, use_vendor
from workspaces import Run

VENDORS = ["browserstack", "hyperbrowser", "kernel", "steel"]
SUBSCRIPTION = {"name": "subscription", "package": "@vostride/agent-qa-subscription-auth",
                "options": {"openai": {"tokenUrl": "https://login.invalid/token"}}}


def printed(project, *arguments):
    return json.loads(project.cli(*arguments, "--json").stdout)


def test_each_state(project, tmp_path):
    first_party = "@vostride/agent-qa-plugin-other"
    for name, changes in {"fine": {}, "alias": {"name": "another"}, first_party: {},
                          "odd": {"colour": 1}, "inside": {"runs": "in-process"},
                          "escapes": {"entry": "../fine/main"}, "newer": {"protocol": 2},
                          "typo": {"settings": {"requried": []}}}.items():
        add_package(project, f"node_modules/{name}", **{"name": name} | changes)
    add_package(project, "../outside")
    (project.root / "linked").symlink_to(tmp_path / "outside")
    entries = [{"name": name, "package": name} for name in
               ["fine", "absent", "alias", "odd", "inside", "escapes", "newer", "typo"]]
    entries += [{"name": "old", "package": first_party}, {"name": "linked", "path": "linked"}]
    use_remotes(project, [*entries, {"name": "spare", "package": "fine"}, SUBSCRIPTION],
                *remotes_for(entries))

    listed = {each["name"]: each for each in printed(project, "plugins", "list")["plugins"]}
    assert {name: each["state"] for name, each in listed.items()} == {
        "fine": "ok", "subscription": "ok", "spare": "unused", "old": "version_mismatch",
        "absent": "not_installed", "linked": "not_installed", "newer": "protocol_mismatch",
    } | dict.fromkeys(["alias", "odd", "inside", "escapes", "typo"], "bad_manifest")
    assert listed["fine"] == {"name": "fine", "package": "fine", "origin": "third-party",
                              "version": "2.0.0", "protocol": 1, "remotes": ["fine"], "state": "ok"}
    assert f"--save-exact {first_party}@" in listed["old"]["install"]
    assert project.cli("plugins", "list").stdout.startswith(
        "fine  fine  third-party  2.0.0  protocol 1  remotes: fine  ok\n"
        "absent  absent  third-party  -  protocol -  remotes: absent  not_installed\n"
        "  the package absent is not installed. Run: npm install --save-dev absent\n")

    for name in ["absent", "newer"]:
        project.test(name, "Reload the page", **on(name))
    run = Run(project)
    assert {name: test["result"]["failure"]["refusal"] for name, test in run.tests.items()} == {
        "absent": "refused", "newer": "version"}


def test_describe(project):
    add_package(project, "farm", runFacts=["runId"], methods=["check"], options={
        "required": ["apiKey"], "properties": {
            "apiKey": {"type": "string", "credential": True, "description": "Account key"},
            "zone": {"enum": ["a", "b"], "default": "a"}}}, settings={
        "$defs": {"size": {"type": "object", "properties": {"width": {"type": "integer"}}}},
        "properties": {"tags": {"type": "array", "items": {"type": "string"}}, "free": True,
                       "size": {"anyOf": [{"type": "string"}, {"$ref": "#/$defs/size"}]}}})
    project.configure(plugins=[{"name": "farm", "path": "farm"}])
    assert project.cli("plugins", "describe", "farm").stdout == """\
farm  farm  path  2.0.0  protocol 1
serves: cdp
methods: check
receives: runId
skill: -

Options
  field   type       required  default  credential  description
  apiKey  string     required  -        credential  Account key
  zone    'a' | 'b'  optional  "a"      -           -

Settings
  field       type             required  default  credential  description
  tags        string[]         optional  -        -           -
  free        any              optional  -        -           -
  size        string | object  optional  -        -           -
  size.width  integer          optional  -        -           -
"""
    assert printed(project, "plugins", "describe", "farm")["options"][1] == {
        "path": "zone", "type": "'a' | 'b'", "required": False, "default": "a", "credential": False}
    missing = project.cli("plugins", "describe", "frm")
    assert missing.code == 1 and '"farm"' in missing.stderr


def test_validate_points_at_each_bad_option_and_setting(project):
    add_package(project, "farm", options={"properties": {"login": {"credential": True}}}, settings={
        "additionalProperties": False, "required": ["region"], "properties": {
            "region": True, "size": {"minimum": 1}, "tags": {"items": {"type": "string"}}}})
    use_remotes(project, [{"name": "farm", "path": "farm", "options": {"login": "hunter2"}}], {
        "name": "eu", "plugin": "farm", "settings": {"tags": ["a", 7], "size": 0, "regoin": "eu"}})
    project.test("firefox", "Reload the page", use={"browser": {"name": "firefox"}})
    result = project.cli("validate")
    assert result.code == 1 and "hunter2" not in result.output
    lines = (project.root / "agent-qa.config.yaml").read_text().splitlines()
    for words, there in {
            "options.login is a credential": "login:", "settings.region is required": "tags:",
            "settings.tags[1] must be of type string": "- 7", "size must be at least 1": "size:",
            'regoin is not a known key; the nearest is "region"': "regoin:",
            "it serves cdp, and firefox needs playwright": "name: eu"}.items():
        found = re.search(rf"config.yaml:(\d+).*{re.escape(words)}", result.output)
        assert found and there in lines[int(found[1]) - 1], (words, result.output)


def test_validate_knows_each_rule_for_remotes(project):
    cdp, secret = {"protocol": "cdp", "url": "wss://grid.invalid"}, "{{secret:KEY}}"
    cases = [
        (cdp | {"url": "wss://me:pw@grid.invalid"}, "with no user name"),
        (cdp | {"url": "wss://{{secret:KEY}}/a"}, "or template in the host"),
        (cdp | {"protocol": "playwright", "url": "https://grid.invalid"}, "(ws|wss)://HOST"),
        (cdp | {"protocol": "playwright", "context": "reuse"}, "context"),
        (cdp | {"capabilities": {"a": 1}}, "capabilities"),
        (cdp | {"url": "ws://grid.invalid", "query": {"token": secret}}, "unencrypted"),
        (cdp | {"url": "wss://grid.invalid?apiKey=1"}, "query is a credential"),
        (cdp | {"headers": {"X-Token": "1"}}, "X-Token is a credential"),
        (cdp | {"query": {"{{secret:KEY}}": secret}}, "a key cannot hold a template"),
        (cdp | {"basicAuth": {"user": "a", "password": "1"}}, "password is a credential"),
        (cdp | {"basicAuth": {"user": "a", "password": secret},
                "headers": {"Authorization": secret}}, "an Authorization header"),
        ({"protocol": "appium", "url": "https://grid.invalid?a=1"}, "takes no query"),
        ({"plugin": "farm", "url": "wss://grid.invalid"}, "goes in the options of its entry"),
        ({"plugin": "farm", "options": {}}, "belongs on the plugin's entry"),
        ({"plugin": "fram"}, '"farm"'),
        (cdp | {"name": "local"}, "means this machine")]
    project.write("agent-qa.config.yaml", "\n".join([
        "plugins: [{name: farm, package: farm}]", "registry:",
        "  targets: {app: {platform: web, url: 'http://localhost'}}", "  remotes:",
        *(f"  - {json.dumps({'name': f'r{index}'} | keys)}"
          for index, (keys, _) in enumerate(cases))]))
    result = project.cli("validate")
    for line, (_, words) in enumerate(cases, 5):
        assert re.search(rf"yaml:{line}:.*{re.escape(words)}", result.output), result.output


def test_doctor(project, site):
    with Kernel() as kernel:
        use_vendor(project, kernel)
        use_remotes(
            project, [kernel.entry(), kernel.entry("keyless", "UNSET"), SUBSCRIPTION],
            {"name": "cloud", "plugin": "kernel"}, {"name": "keyless", "plugin": "keyless"},
            {"name": "down", "protocol": "playwright", "url": "ws://127.0.0.1:1"},
            {"name": "lab", "protocol": "cdp", "url": site.url + "/a?key={{secret:VENDOR_KEY}}"})
        project.test("home", "Reload the page")
        report = printed(project, "doctor")
        rows = {row["name"]: row for row in report["rows"] if " " in row["name"]}
        assert report["ok"], report
        assert {name for name, row in rows.items() if row["status"] == "warn"} == {
            "Plugin keyless", "Remote keyless", "Remote down"}
        assert "7 of 10 concurrent sessions free" in rows["Plugin kernel"]["message"]
        assert "the secret UNSET is not set" in rows["Plugin keyless"]["message"]
        assert rows["Remote lab"]["message"] == (
            f"lab (cdp {site.url}) answers, with HTTP status 404")
        assert [path for path in site.requests if path != "/"] == ["/a/json/version"]
        assert not kernel.sessions

        alone = project.cli("doctor", "--remote", "cloud").stdout
        assert re.findall(r"(?:Plugin|Remote) \w+", alone) == ["Plugin kernel", "Remote cloud"]
        assert project.cli("doctor", "--remote", "clod").code == 2
        refused = project.cli("doctor", "--remote", "cloud",
                              env={"AGENT_QA_SECRET_VENDOR_KEY": "a-wrong-key"})
        assert "! Remote cloud" in refused.stdout, refused.stdout


def test_a_misplaced_key_and_an_unused_copy_are_pointed_out(project):
    package = "@vostride/agent-qa-plugin-steel"
    project.write(f"node_modules/{package}/package.json", json.dumps({"name": package}))
    project.test("home", "Reload the page")
    use_remotes(project, [{"name": "steel", "package": package, "options": {"region": "lax"}}],
                {"name": "cloud", "plugin": "steel", "settings": {"apiUrl": "https://a.invalid"}})
    said = project.cli("validate").output
    assert "options.region belongs under the remote's \"settings\"" in said
    assert "settings.apiUrl belongs under the plugin's \"options\"" in said
    use_remotes(project, [{"name": "steel", "package": package}],
                {"name": "cloud", "plugin": "steel"})
    assert "the copy in node_modules is not used" in project.cli("validate").output


def test_check_names_the_rules_that_a_plugin_breaks(project, tmp_path):
    add_package(project, "scripted", methods=["check"])
    project.configure(plugins=[Journals(tmp_path).entry("farm")])
    result = project.cli("plugins", "check", "farm", "--no-sessions")
    assert result.code == 3 and re.findall("✗ (.*)", result.stdout) == [
        "initialize agrees with the manifest", "initialize comes first, and once",
        "an unknown method is refused", "a bad line and an unknown notification do no harm",
        "SIGINT is ignored", "it exits on SIGTERM", "check answers with a state and lines"]


@pytest.mark.parametrize("vendor", VENDORS)
def test_a_vendors_skill_names_every_field_and_its_examples_are_valid(project, vendor):
    skill = (BUNDLED / vendor / "skill/SKILL.md").read_text()
    page = (ROOT / f"docs/remotes/{vendor}.md").read_text()
    project.test("home", "Reload the page")
    for example in re.findall(r"```yaml\n(.*?)```", page + skill, re.S):
        config = yaml.safe_load(example)
        project.configure(**config | {
            "use": {"browser": {"remote": config["registry"]["remotes"][-1]["name"]}}})
        assert project.cli("validate").code == 0, example
    described = printed(project, "plugins", "describe", vendor)
    for field in described["options"] + described["settings"]:
        assert re.search(rf"\b{field['path'].split('.')[-1]}\b", skill), field


def test_an_installed_binary_finds_its_plugins(project, tmp_path):
    prefix = tmp_path / "opt"
    subprocess.run(["cmake", "--install", Path(BINARY).parents[1], "--prefix", prefix], check=True)
    (tmp_path / "link").symlink_to(prefix / "bin/agent-qa")
    with Kernel() as kernel:
        use_vendor(project, kernel)

        def said(*arguments):
            return subprocess.run([tmp_path / "link", *arguments], cwd=project.root, text=True,
                                  env=project.env, capture_output=True).stdout
        assert f"skill: {prefix}/lib/agent-qa/plugins/kernel/skill\n" in said(
            "plugins", "describe", "kernel")
        assert "✗" not in (checked := said("plugins", "check", "kernel", "--no-sessions"))
        assert "✓ its skill is complete" in checked
    shutil.rmtree(prefix)


def test_init_says_what_it_can_do_and_writes_nothing(project, tmp_path):
    (tmp_path / "empty").mkdir()
    offered = json.loads(project.cli("init", "--capabilities", cwd=tmp_path / "empty").stdout)
    assert not list((tmp_path / "empty").iterdir()) and "--llm" in offered["flags"]
    for llm in offered["llms"][1:]:
        assert project.cli("init", "--dir", tmp_path / llm, "--llm", llm, "--model", "m",
                           "--base-url", "https://model.invalid",
                           "--platform", ",".join(offered["platforms"])).code == 0
