"""What sets Ubuntu apart, imitated on this machine: its name, its snaps and its AppArmor."""

import shutil

import pytest

from harness import ROOT, WITHOUT_LANDLOCK, Process
from workspaces import add_hook

pytestmark = pytest.mark.own_browser

ON_THIS_MACHINE = ["bwrap", "--dev-bind", "/", "/"]


@pytest.fixture
def on_ubuntu(project):
    release = project.write("os-release", "ID=ubuntu\n")
    return [*ON_THIS_MACHINE, "--ro-bind", release, "/usr/lib/os-release"]


def add_program(project, name, script):
    project.write(f"bin/{name}", f"#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n").chmod(0o755)
    return {"PATH": str(project.root / "bin")}


def test_a_missing_browser_comes_with_the_command_that_gets_one(project, on_ubuntu):
    project.test("a", 'Verify "Home" appears')
    bare = [*on_ubuntu, "--setenv", "PATH", "/nowhere"]
    for command in "run", "install-browsers":
        result = project.cli(command, under=bare)
        assert result.code != 0 and "apt install chromium" not in result.output
        assert "google-chrome-stable_current" in result.stderr or "snap install" in result.stderr


def test_the_install_script_asks_for_no_chromium_package(project, on_ubuntu, tmp_path):
    add_program(project, "dpkg-query", "")
    add_program(project, "sudo", 'exec "$@"')
    add_program(project, "apt-get", "")
    for name in "sed", "id", "env":
        (project.root / "bin" / name).symlink_to(shutil.which(name))
    said = Process([*on_ubuntu, "--setenv", "PATH", project.root / "bin",
                    ROOT / "deploy/install-dependencies", "run"], tmp_path / "log").finish().output
    assert "bubblewrap" in said and "chromium-headless-shell" not in said
    assert "google-chrome-stable_current" in said


def test_a_browser_that_cannot_start_gives_way_to_the_next(project):
    add_program(project, "chromium", "echo 'No usable sandbox!' >&2; exit 1")
    add_program(project, "chromium-browser", f"touch {project.root}/tried # /snap/bin/chromium")
    path = add_program(project, "google-chrome", 'exec chromium-headless-shell "$@"')
    project.test("a", 'Verify "Home" appears')
    assert project.cli("run", env=path).code == 0
    assert not (project.root / "tried").exists()


def test_a_snap_is_given_a_folder_that_it_can_see(project):
    home = project.root / "home"
    path = add_program(project, "firefox", f"""# As /snap/bin/firefox, it has a /tmp of its own.
        exec bwrap --dev-bind / / --tmpfs /tmp --bind {home}/snap {home}/snap --chdir / \\
            --die-with-parent {shutil.which("firefox-esr")} "$@" """)
    project.test("a", 'Verify "Home" appears')
    result = project.cli("run", "--browser=firefox", env=path | {"HOME": str(home)})
    assert result.code == 0, result.output
    assert list((home / "snap/firefox/common").iterdir()) == []


def test_apparmor_is_named_when_it_leaves_hooks_no_sandbox(project):
    setting = project.write("kernel/apparmor_restrict_unprivileged_userns", "1\n")
    project.test("a", 'Verify "Home" appears', setup=[add_hook(project, "any", "true")])
    result = project.cli("run", under=[
        *ON_THIS_MACHINE, "--unshare-user", "--disable-userns", "--ro-bind", setting.parent,
        "/proc/sys/kernel", *WITHOUT_LANDLOCK])
    assert result.code != 0 and "AppArmor denies bubblewrap" in result.output, result.output
