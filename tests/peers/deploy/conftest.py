"""Debian roots that hold no checkout. Each is made once, so their tests share one worker."""

import pytest

from clean_root import temporary_root
from images import build_image, build_packages


@pytest.fixture(scope="session")
def bare(tmp_path_factory):
    with temporary_root(tmp_path_factory) as root:
        yield root.bootstrap()


@pytest.fixture(scope="session")
def builder(bare, tmp_path_factory):
    with temporary_root(tmp_path_factory) as root:
        yield build_packages(root.copy_of(bare), tmp_path_factory.mktemp("clone"))


@pytest.fixture(scope="session")
def packages(builder):
    return builder.path / "packages"


@pytest.fixture(scope="session")
def desktop(bare, packages, tmp_path_factory):
    """Starts with what the .deb recommends, and not what it depends on."""
    with temporary_root(tmp_path_factory) as root:
        root.copy_of(bare).put(packages, "/packages")
        root.must('apt-get -qq update; apt-get -qq satisfy --no-install-recommends '
                  '"$(dpkg-deb --field /packages/*.deb Recommends)"')
        yield root


@pytest.fixture(scope="session")
def image(bare, packages, tmp_path_factory):
    """The agent's image holds all of the coordinator's, so one root serves for both."""
    with temporary_root(tmp_path_factory) as root:
        build_image(root.copy_of(bare), "coordinator", packages)
        build_image(root, "agent", packages)
        yield root
