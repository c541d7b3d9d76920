"""What `make package` and `cmake --install` write, in a bare Debian that has no checkout."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from clean_root import temporary_root
from harness import BINARY
from vendors.cdp_vendors import Kernel
from vendors.projects import use_vendor

pytestmark = pytest.mark.xdist_group("roots")

SHIPPED = [
    "lib/agent-qa/plugins/steel/skill/SKILL.md", "share/agent-qa/schemas/config.json",
    "share/agent-qa/skills/agent-qa-authoring/SKILL.md", "share/man/man1/agent-qa.1",
    "share/bash-completion/completions/agent-qa", "share/zsh/vendor-completions/_agent_qa",
    "share/fish/vendor_completions.d/agent-qa.fish", "share/doc/agent-qa/docs/fleet.md",
    "lib/systemd/system/agent-qa-agent.service",
]


def assert_works(root, prefix, user, project):
    """The demo passes with every sandbox on, and so does a test on a plugin's browser."""
    for file in SHIPPED:
        root.must(f"test -s '{prefix}/{file}'", user=user)
    program = shlex.quote(f"{prefix}/bin/agent-qa")
    assert "11 of 11 passed" in root.must(f"{program} demo", user=user)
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


@pytest.fixture
def root(tmp_path_factory):
    with temporary_root(tmp_path_factory) as made:
        yield made


def test_the_tarball_needs_only_glibc(root, bare, packages, project):
    root.copy_of(bare).put(packages, "/packages")
    root.must("tar -xf /packages/*.tar.gz; mv agent-qa-* moved", user="tester")
    libraries = root.must("ldd moved/bin/* moved/lib/*/plugins/*/agent-qa-*", user="tester")
    outside = set(re.findall(r"(\S+) => (?!/home/tester/moved/)", libraries))
    assert "libc.so.6" in outside
    needs = root.must("ldd --verbose moved/bin/*", user="tester").split("Version information:")[1]
    assert max(int(version) for file in re.split(r"\n\t(?=\S)", needs)
               if "moved/" in file.split(":")[0]
               for version in re.findall(r"\(GLIBC_2\.(\d+)", file)) == 35
    assert outside <= set(root.must("dpkg-query --listfiles libc6 | xargs -n1 basename").split())
    with Kernel() as vendor:
        use_vendor(project, vendor)
    root.put(project.root, "/project")
    assert "apiKey" in root.must(
        "ln -s moved/bin/agent-qa link; cd /project; ~/link plugins describe kernel", user="tester")


def test_the_tarball_runs_from_any_folder(desktop, project):
    desktop.must("mkdir 'my tools'; tar -xf /packages/*.tar.gz -C 'my tools' --strip-components 1",
                 user="tester")
    assert_works(desktop, "/home/tester/my tools", "tester", project)


def test_the_deb_installs_runs_and_goes(desktop, project):
    desktop.must("apt-get -qq install --no-install-recommends /packages/*.deb")
    for user in ["tester", "root"]:
        assert_works(desktop, "/usr", user, project)
    desktop.must("apt-get -qq purge agent-qa; test ! -e /usr/lib/agent-qa")


def test_a_clone_installs_to_any_prefix(desktop, builder, project):
    desktop.must('test ! -e /usr/lib/agent-qa; apt-get -qq satisfy --no-install-recommends '
                 '"$(dpkg-deb --field /packages/*.deb Depends)"')
    desktop.put(builder.path / "home/tester/.local", "/home/tester")
    assert_works(desktop, "/home/tester/.local", "tester", project)


def test_the_man_page_has_every_command_and_option(project, image):
    page = subprocess.run(["man", "--warnings", "--local-file", image.path / "usr" / SHIPPED[3]],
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


def test_zsh_completes_on_the_first_tab(image):
    script = ('fpath=($1 $fpath); path=($2 $path); autoload _agent_qa; words=(agent-qa dem);'
              'CURRENT=2; _describe() { print -l -- ${(P)2} }; _agent_qa')
    assert subprocess.check_output(
        ["zsh", "-fc", script, "zsh", image.path / "usr/share/zsh/vendor-completions",
         Path(BINARY).parent], text=True).startswith("demo:")
