"""The CI recipes, checked by outside tools, and their scripts run in the Debian that they name."""

import hashlib
import re
import subprocess
import sys

import pytest
import yaml

from clean_root import AS_CONTAINER, temporary_root
from cluster import add_hook
from harness import ROOT
from packages import program, python_packages

pytestmark = pytest.mark.xdist_group("roots")

GITHUB = {"runner": ROOT / "cli/templates/init/.github/workflows/agent-qa.yml",
          "fleet": ROOT / "deploy/ci/github-fleet.yml"}
ACTION = ROOT / "deploy/action/action.yml"
GITLAB = ROOT / "deploy/ci/gitlab.yml"


def test_actionlint_and_gitlabs_schema_accept_them():
    subprocess.run([program("actionlint", "actionlint"), *GITHUB.values(),
                    ROOT / ".github/workflows/release.yml"], check=True)
    for schema, file in ("gitlab-ci", GITLAB), ("github-actions", ACTION):
        subprocess.run([sys.executable, "-m", "check_jsonschema", f"--builtin-schema={schema}",
                        "--regex-variant=nonunicode", file], check=True,
                       env={"PYTHONPATH": str(python_packages("check-jsonschema==0.39.0"))})


def test_the_action_installs_a_release_and_runs_the_tests(packages, project, site, tmp_path):
    tarball = next(packages.glob("*.tar.gz"))
    tag, content = "v" + tarball.name.split("-")[2], tarball.read_bytes()
    site.pages |= {f"/{tag}/{tarball.name}": content,
                   f"/{tag}/SHA256SUMS": f"{hashlib.sha256(content).hexdigest()}  {tarball.name}\n"}
    project.test("home page", 'Verify "Home" appears')
    added = tmp_path / "path"
    env = project.env | {"RELEASES": site.url, "TAG": tag, "RUNNER_TEMP": tmp_path,
                         "GITHUB_PATH": added, "ARGS": "run --grep 'home page' --junit-output out"}
    for step in yaml.safe_load(ACTION.read_text())["runs"]["steps"]:
        subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], cwd=project.root, env=env,
                       check=True)
        env["PATH"] = f"{added.read_text().strip()}:{env['PATH']}"
    assert 'tests="1" failures="0"' in (project.root / "out").read_text()


def github_steps(place, settings):
    provided = {"GITHUB_SHA": "1", "GITHUB_REPOSITORY": "a/b", "GITHUB_REF": "c"}
    for step in yaml.safe_load(GITHUB[place].read_text())["jobs"]["test"]["steps"]:
        if "run" in step:
            yield step["run"], provided | {
                name: settings[re.search(r"\.(\w+)", value)[1]]
                for name, value in step.get("env", {}).items()}


def gitlab_steps(place, settings):
    jobs = yaml.safe_load(GITLAB.read_text())
    job = jobs[{"runner": "test-on-the-runner", "fleet": "test-on-a-fleet"}[place]]
    yield "\n".join(jobs[job["extends"]]["before_script"] + job["script"]), settings | {
        "CI_COMMIT_SHA": "1", "CI_PROJECT_PATH": "a/b", "CI_COMMIT_REF_NAME": "c"}


@pytest.fixture(scope="module")
def runner(bare, packages, tmp_path_factory):
    """One for all, to install once. The fleet's recipes come first, and find no browser."""
    with temporary_root(tmp_path_factory) as root:
        root.copy_of(bare).put(next(packages.glob("*.deb")), "/published.deb")
        yield root


@pytest.mark.parametrize("place, steps", [
    (place, steps) for place in ["fleet", "runner"] for steps in [github_steps, gitlab_steps]])
def test_a_recipe_runs_the_tests_and_leaves_reports(runner, cluster, project, place, steps):
    project.test("home", 'Verify "Home" appears', setup=[add_hook(project, "true")])
    settings = {"AGENT_QA_DEB_URL": "file:///published.deb", "TEST_PASSWORD": "unused"}
    if place == "fleet":
        secrets = cluster.home / "secrets"
        subprocess.run([ROOT / "deploy/make-secrets", secrets, "127.0.0.1"], check=True)
        cluster.start("--tokens-dir", secrets, "--tls-cert", secrets / "tls.crt",
                      "--tls-key", secrets / "tls.key")
        cluster.add_agent("one", "--tls-ca", secrets / "tls.crt",
                          "--token-file", secrets / "agent.token")
        runner.put(secrets / "tls.crt", "/authority")
        settings |= {"AGENT_QA_COORDINATOR": cluster.address, "AGENT_QA_TLS_CA": "/authority",
                     "AGENT_QA_AUTHORITY": (secrets / "tls.crt").read_text(),
                     "AGENT_QA_TOKEN": (secrets / "submit.token").read_text().strip()}
    runner.must("rm -rf /project")
    runner.put(project.root, "/project")
    for script, variables in steps(place, settings):
        runner.must(f"cd /project; {script}", entry=AS_CONTAINER,
                    env=[f"{name}={value}" for name, value in variables.items()])
    assert 'tests="1" failures="0"' in runner.must("cd /project; ls report.html; cat results.xml")
