"""What `make package` wrote, and the images' scripts, in a bare Debian that has no checkout."""

import json
import re
import shlex
import subprocess

import pytest

from clean_root import AS_CONTAINER, temporary_root
from harness import ROOT
from vendors.cdp_vendors import Kernel
from vendors.projects import use_vendor

pytestmark = pytest.mark.xdist_group("roots")

PACKAGES = ROOT / "build/packages"
DOCKERFILE = (ROOT / "deploy/images/Dockerfile").read_text().replace("\\\n", "")
SHIPPED = [
    "lib/agent-qa/plugins/steel/skill/SKILL.md", "share/agent-qa/schemas/config.json",
    "share/agent-qa/skills/agent-qa-authoring/SKILL.md", "share/man/man1/agent-qa.1",
    "share/bash-completion/completions/agent-qa", "share/zsh/vendor-completions/_agent_qa",
    "share/fish/vendor_completions.d/agent-qa.fish", "share/doc/agent-qa/docs/fleet.md",
    "lib/systemd/system/agent-qa-agent.service",
]


def instructions(stage, kind):
    text = re.search(rf"^FROM \S+ AS {stage}\n(.*?)(?=^FROM|\Z)", DOCKERFILE, re.M | re.S)[1]
    return re.findall(rf"^{kind} (?:--mount=\S+ +)?(.*)", text, re.M)


def build_image(root, stage):
    root.must("mkdir -p /source/build")
    root.put(ROOT / "deploy", "/source")
    root.put(PACKAGES, "/source/build")
    for command in instructions(stage, "RUN"):
        root.must(command)
    root.must("rm -r /source")
    assert instructions(stage, "USER") == [
        root.must("echo $(id -u):$(id -g)", user="agent-qa").strip()]


def run_image(root, stage, *arguments):
    entry_point = json.loads(instructions(stage, "ENTRYPOINT")[0])
    return root.must("exec " + shlex.join([*entry_point, *arguments]), user="agent-qa",
                     entry=AS_CONTAINER, env=instructions(stage, "ENV"))


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    with temporary_root(tmp_path_factory) as root:
        yield root.bootstrap()


@pytest.fixture
def root(bare, tmp_path_factory):
    with temporary_root(tmp_path_factory) as made:
        yield made.copy_of(bare)


@pytest.fixture(scope="module")
def desktop(bare, tmp_path_factory):
    """Has what the .deb recommends, and none of the libraries that it depends on for itself."""
    with temporary_root(tmp_path_factory) as root:
        root.copy_of(bare).put(PACKAGES, "/packages")
        root.must('apt-get -qq update; apt-get -qq satisfy --no-install-recommends '
                  '"$(dpkg-deb --field /packages/*.deb Recommends)"')
        yield root


def assert_works(root, prefix, user, project):
    """The demo passes with every sandbox on, and so does a test on a plugin's browser."""
    for file in SHIPPED:
        root.must(f"test -s '{prefix}/{file}'", user=user)
    program = shlex.quote(f"{prefix}/bin/agent-qa")
    assert "5 passed" in root.must(f"{program} demo", user=user)
    with Kernel() as vendor:
        hook = {"id": "h_inside", "name": "inside", "runtime": "bash", "file": "hook.sh"}
        project.write("hooks.yaml", {"hooks": [hook]})
        project.write("hook.sh", 'test "$PWD" = /workspace')
        use_vendor(project, vendor)
        project.test("remote", 'Verify "Home" appears', setup=[hook["id"]])
        root.must("rm -rf /project")
        root.put(project.root, "/project")
        root.must(f"chown -R {user} /project")
        root.must(f"cd /project; {program} run", user=user,
                  env=[f"AGENT_QA_SECRET_VENDOR_KEY={vendor.key}"])
        assert (len(vendor.sessions), vendor.live) == (1, [])


def test_the_tarball_needs_only_glibc(root):
    root.put(PACKAGES, "/packages")
    root.must("tar -xf /packages/*.tar.gz; mv agent-qa-* moved", user="tester")
    libraries = root.must("ldd moved/bin/* moved/lib/*/plugins/*/agent-qa-*", user="tester")
    outside = set(re.findall(r"(\S+) => (?!/home/tester/moved/)", libraries))
    assert "libc.so.6" in outside
    assert outside <= set(root.must("dpkg-query --listfiles libc6 | xargs -n1 basename").split())
    assert "apiKey" in root.must("moved/bin/agent-qa plugins describe kernel", user="tester")


def test_the_tarball_runs_from_any_folder(desktop, project):
    desktop.must("mkdir 'my tools'; tar -xf /packages/*.tar.gz -C 'my tools' --strip-components 1;"
                 "ln -s 'my tools/bin/agent-qa' link; ./link plugins describe kernel", user="tester")
    assert_works(desktop, "/home/tester/my tools", "tester", project)


def test_the_deb_installs_runs_and_goes(desktop, project, tmp_path_factory):
    with temporary_root(tmp_path_factory) as root:
        root.copy_of(desktop).must("apt-get -qq install --no-install-recommends /packages/*.deb")
        for user in ["tester", "root"]:
            assert_works(root, "/usr", user, project)
        root.must("apt-get -qq purge agent-qa; test ! -e /usr/lib/agent-qa")


def test_a_clone_builds_and_installs_to_any_prefix(desktop, project, tmp_path, tmp_path_factory):
    """Runs the Dockerfile's first stage, without optimisation, to take less time."""
    subprocess.run(["git", "clone", "--quiet", "--depth=1", ROOT.as_uri(), tmp_path / "source"],
                   check=True)
    with temporary_root(tmp_path_factory) as root:
        root.copy_of(desktop).put(tmp_path / "source", "/source")
        for command in instructions("package", "RUN"):
            root.must(f"cd /source; {command}", env=["CMAKE_BUILD_TYPE=None"])
        root.must("cmake --install /source/build --prefix /home/tester/.local; rm -r /source")
        assert_works(root, "/home/tester/.local", "tester", project)


def test_the_images_scripts(root):
    """The agent's image holds all of the coordinator's, so one root serves for both."""
    build_image(root, "coordinator")
    assert "not found" not in root.must("ldd /usr/bin/agent-qa /usr/lib/agent-qa/plugins/*/agent-*")
    assert run_image(root, "coordinator", "tokens", "create", "first", "--role=admin",
                     "--data-dir=/var/lib/agent-qa").startswith("aqa_")
    build_image(root, "agent")
    assert "15 passed" in run_image(root, "agent", "demo", "--browser=chromium,firefox,webkit")
    root.must("node --version; python3 --version; ffmpeg -version", user="agent-qa")

    refused = root.run("agent-qa demo", user="agent-qa", entry=AS_CONTAINER)
    assert refused.code == 2 and "sandbox" in refused.output, refused.output


def test_the_man_page_has_every_command_and_option(project):
    page = subprocess.run(["man", "--warnings", "--local-file", ROOT / "build" / SHIPPED[3]],
                          capture_output=True, text=True, env=project.env | {"MANWIDTH": "200"})
    assert page.stderr == ""
    commands = re.findall(r"^  (\w[\w-]*(?: \w+)?)  ", project.cli("--help").stdout, re.M)
    assert "nodes drain" in commands
    for command in commands:
        section = page.stdout.split(f"\n   {command}\n")[1]
        section = re.split(r"\n {0,3}\w", section)[0]
        options = re.findall(r"^  (--[\w-]+)", project.cli(*command.split(), "--help").stdout, re.M)
        assert {option for option in options if option not in section} <= {
            "--config", "--verbose", "--quiet", "--log-level"}, command


def test_zsh_completes_on_the_first_tab(project):
    script = ('fpath=($1 $fpath); path=($2 $path); autoload _agent_qa; words=(agent-qa dem);'
              'CURRENT=2; _describe() { print -l -- ${(P)2} }; _agent_qa')
    assert subprocess.check_output(
        ["zsh", "-fc", script, "zsh", ROOT / "build/share/zsh/vendor-completions",
         ROOT / "build/bin"], text=True).startswith("demo:")
