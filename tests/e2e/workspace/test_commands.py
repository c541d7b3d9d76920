import json
import os
import re
import subprocess
from pathlib import Path

import jsonschema
import pytest
import yaml

import reference
from harness import BINARY, ROOT, WITHOUT_LANDLOCK
from workspaces import Run, add_hook


def test_init_makes_a_project_that_passes(project):
    (project.root / "agent-qa.config.yaml").unlink()
    project.write(".gitignore", "node_modules")
    assert project.cli("init", "--yes", "--pm", "none", "--platform", "web,android").code == 0
    assert project.cli("validate").output == "✔ All files valid (4 file(s) checked)\n"
    Run(project, "--suite").assert_passed()
    assert (project.root / ".gitignore").read_text() == (
        "node_modules\n.agent-qa/*\n!.agent-qa/cache/\n.env.secrets.local\n")
    assert yaml.safe_load((project.root / ".github/workflows/agent-qa.yml").read_text())["jobs"]

    secrets = project.write(".env.secrets.local", "KEEP=me\n")
    assert project.cli("init").code == 2
    result = project.cli("init", "--force", "--json", "--url", "http://localhost:3000/#/a: b",
                         "--llm", "gemini", "--model", "flash")
    assert "agent-qa.config.yaml" in json.loads(result.stdout)["written"]
    assert secrets.read_text() == "KEEP=me\n"
    config = json.loads(project.cli("config", "show", "--json").stdout)
    assert config["registry"]["targets"]["app"]["url"] == "http://localhost:3000/#/a: b"
    assert config["registry"]["llms"][0]["model"] == "flash"


def test_config_set_changes_one_value_and_nothing_else(project):
    before = ("# Ours\r\nregistry:\r\n  targets:\r\n    app: {platform: web, url: 'é'} # main\r\n"
              "use:\r\n  workers: 2 # few\r\n  timeout: &t\r\n    step: 1s\r\n")
    path = project.write("agent-qa.config.yaml", before)
    for key, value in [("use.workers", "4"), ("registry.targets.app.url", "http://x/#a"),
                       ("registry.targets.app.headers.X-Id", "7"), ("use.locks", "[db]")]:
        assert project.cli("config", "set", key, value).code == 0
    assert project.cli("config", "set", "use.browser.headless", input="false\n").code == 0
    after = ("# Ours\r\nregistry:\r\n  targets:\r\n"
             '    app: {headers: {X-Id: "7"}, platform: web, url: "http://x/#a"} # main\r\n'
             "use:\r\n  browser:\r\n    headless: false\r\n  locks: [db]\r\n  workers: 4 # few\r\n"
             "  timeout: &t\r\n    step: 1s\r\n")
    assert path.read_bytes().decode() == after
    for key, value, words in [("use.workrs", "1", '"workers"'), ("use.workers", "x", "number"),
                              ("use.timeout", "1s", "by hand")]:
        result = project.cli("config", "set", key, value)
        assert result.code == 1 and words in result.stderr
    assert path.read_bytes().decode() == after
    shown = project.cli("config", "show").stdout
    assert yaml.safe_load(shown) == json.loads(project.cli("config", "show", "--json").stdout)
    assert "    expect: 10s # default\n" in shown


def test_doctor(project):
    project.test("uses", "Click Go", setup=[add_hook(project, "seed", "true")])
    well = json.loads(project.cli("doctor", "--json").stdout)
    assert (well["format"], well["ok"]) == (1, True)
    assert [row["name"] for row in well["rows"]] == ["workspace", "chromium", "bash", "sandbox"]
    ill = project.cli("doctor", env={"PATH": str(project.root)}, under=WITHOUT_LANDLOCK)
    assert ill.code == 3 and ill.stdout.count("✗") == 3


def test_runs_are_listed_and_their_evidence_shown(project, site):
    site.pages["/"] = "<button onclick=\"console.warn('low'); fetch('/stock')\">Buy</button>"
    project.test("buy", "Click Buy", 'Remember "red" as COLOUR', 'Verify "Sold" appears')
    project.test("rest", "Click Buy", skip="later")
    failed = Run(project, "tests/buy.yaml", "--screenshot-dir", "shots")
    passed = project.cli("run", "tests/rest.yaml").run_id
    run_id = failed.result.run_id

    def listed(*filters):
        result = project.cli("runs", "list", "--json", *filters)
        assert result.code == 0, result.output
        return [run["id"] for run in json.loads(result.stdout)["runs"]]

    def evidence(*options):
        return project.cli("runs", "evidence", run_id, *options)

    assert listed("--target", "app", "--since", "2020-01-01T00:00:00Z") == [passed, run_id]
    assert listed("--verdict", "failed") == listed("--test", "BUY") == [run_id]
    assert listed("--since", "2999-01-01T00:00:00+02:00") == []
    assert evidence("--kind", "console").stdout == "warning: low\n"
    assert f"404 GET {site.url}/stock" in evidence("--kind", "network").stdout
    assert evidence("--kind", "variables").stdout == "COLOUR=red (capture)\n"
    assert '- button "Buy"' in evidence("--kind", "aria", "--step", "2").stdout
    [action] = json.loads(evidence("--step", "0", "--sub-action", "0", "--json").stdout)["entries"]
    assert action["verb"] == "click"
    assert "counts from 0" in evidence("--test", "1").stderr
    save = "--screenshot", failed.tests["buy"]["result"]["failedStep"]["screenshot"], "--out", "a"
    assert (evidence(*save).code, evidence(*save).code) == (0, 1)
    [saved] = (project.root / "shots").rglob("*.png")
    assert (project.root / "a").read_bytes() == saved.read_bytes()


def test_cache_purge_removes_only_the_cache(project):
    entry = project.write(".agent-qa/cache/main/entry.json", "{}")
    assert project.cli("cache", "purge").code == 1
    assert project.cli("cache", "purge", "--all", env={"AGENT_QA_CACHE_DIR": "."}).code == 1
    assert entry.exists()
    assert project.cli("cache", "purge", "--all").code == 0
    assert not entry.exists()


def test_install_browsers_calls_the_package_manager(project):
    project.write("bin/apt-get", '#!/bin/sh\necho "stand-in: $*"').chmod(0o755)
    project.write("bin/sudo", '#!/bin/sh\nexec "$@"').chmod(0o755)
    assert "already installed" in project.cli("install-browsers", "--dry-run").stdout
    result = project.cli("install-browsers", "--chromium", "--firefox", "--with-deps",
                         env={"PATH": str(project.root / "bin")})
    assert re.findall("stand-in: (.*)", result.stdout) == [
        "update", "install -y chromium firefox-esr fonts-liberation bubblewrap"]


def test_help_and_near_misses(project):
    assert re.fullmatch(r"h_[a-z]+(-[a-z]+){9}\n", project.cli("ids", "generate", "hook").stdout)
    assert "config set" in project.cli("config", "--help").stdout
    assert "`agent-qa validate`" in project.cli("validat").stderr
    lacking = project.cli("runs", "mark", "r_x")
    assert lacking.code == 1 and re.search("Node version.*runs overview", lacking.stderr)


COMPLETERS = {
    "bash": 'source <(agent-qa completion bash); COMP_WORDS=(agent-qa "$@"); COMP_CWORD=$#;'
            ' _agent_qa; printf "%s\\n" "${COMPREPLY[@]}"',
    "zsh": 'compdef() { :; }; _describe() { print -l -- ${(P)2}; };'
           ' source <(agent-qa completion zsh); words=(agent-qa "$@"); CURRENT=$#words; _agent_qa',
    "fish": 'agent-qa completion fish | source; complete -C "agent-qa $argv[2..]"',
}


@pytest.mark.parametrize("shell", COMPLETERS)
def test_completion(project, shell):
    def offers(*words):
        command = [shell, "-c", COMPLETERS[shell], shell, *words]
        if shell == "fish":
            command.insert(3, "--")
        environment = project.env | {"PATH": f"{Path(BINARY).parent}:{os.environ['PATH']}",
                                     "XDG_CONFIG_HOME": str(project.root)}
        output = subprocess.check_output(command, env=environment, text=True, timeout=60)
        return sorted(re.findall(r"^[\w-]+", output, re.M))

    assert offers("val") == ["validate"]
    assert offers("--config", "x", "config", "") == ["set", "show"]
    assert offers("run", "--last") == ["--last-failed"]


def test_the_schemas_and_the_reference_are_current():
    for path, text in reference.generate().items():
        assert path.read_text() == text, "run `make reference`"


def test_the_schemas_judge_as_validate_does():
    def errors(kind, document):
        schema = json.loads((ROOT / f"docs/schemas/{kind}.json").read_text())
        jsonschema.Draft7Validator.check_schema(schema)
        return list(jsonschema.Draft7Validator(schema).iter_errors(document))

    demo = ROOT / "cli/demo/files/project"
    for kind, pattern in [("config", "agent-qa.config.yaml"), ("test", "suites/*/*.yaml"),
                          ("suite", "suites/*.yaml"), ("hooks", "hooks.yaml")]:
        assert {len(errors(kind, yaml.safe_load(path.read_text())))
                for path in demo.glob(pattern)} == {0}
    bad = {"steps": [{"Verify total": 5}], "meta": {"timeout": 3}, "x": 1}
    assert len(errors("test", bad)) == 3


def test_the_demo_passes_with_its_suite_and_hook(project, either_mode):
    result = project.cli("demo")
    assert result.code == 0, result.output
    assert 'Verify STORED is exactly "yes"' in result.stdout
    assert "[secret:PASSWORD]" in result.stdout and "11 of 11 passed" in result.stdout
