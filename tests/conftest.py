import os
import secrets
import signal
import threading

import pytest

from cluster import Cluster, Gates
from drivers import COLUMNS, Driver, remote_browser, use_remote
from harness import Fleet, Project, Site
from phone.server import Appium
from postgres import Postgres
from scripted_model import ScriptedModel


@pytest.fixture
def site():
    with Site() as served:
        yield served


@pytest.fixture
def held(site):
    """Is set once a page has asked for /held, which is never answered."""
    asked, over = threading.Event(), threading.Event()
    site.pages["/held"] = lambda _: asked.set() or over.wait()
    yield asked
    over.set()


@pytest.fixture
def appium():
    with Appium() as served:
        yield served


@pytest.fixture
def project(tmp_path, site):
    made = Project(tmp_path / "project", site.url)
    yield made
    made.stop_processes()


@pytest.fixture
def model(project, site):
    return ScriptedModel(site).use_in(project)


@pytest.fixture(scope="session")
def postgres():
    with Postgres("fsync=off") as server:
        yield server


@pytest.fixture
def store(request):
    """A fleet's database, under --store postgresql."""
    if request.config.getoption("store") == "postgresql":
        return request.getfixturevalue("postgres").new_store()


@pytest.fixture
def fleet(project, store):
    return Fleet(project, store)


@pytest.fixture
def on_fleet(project, fleet):
    """Sends every command through a coordinator whose agents have no checkout."""
    fleet.add_agent("one")
    fleet.add_agent("two")
    project.env["AGENT_QA_COORDINATOR"] = fleet.address


@pytest.fixture(params=["embedded", "fleet"])
def either_mode(request, project):
    """Runs a test twice: as it is, and on a fleet."""
    if request.param == "fleet":
        request.getfixturevalue("on_fleet")
    return request.param


@pytest.fixture
def cluster(project, store):
    return Cluster(project, store)


@pytest.fixture
def gates(project, site):
    made = Gates(project, site)
    yield made
    made.open()


def pytest_addoption(parser):
    parser.addoption("--store", default="sqlite", choices=["sqlite", "postgresql"],
                     help="postgresql runs the tests that start a fleet, and no others")
    parser.addoption("--drivers", default="chromium",
                     help=f"for the conformance suite: all, others (than chromium), or some of "
                          f" {','.join(COLUMNS)}")


def chosen_drivers(config):
    chosen = config.getoption("drivers")
    groups = {"all": list(COLUMNS), "others": [name for name in COLUMNS if name != "chromium"]}
    return groups.get(chosen, chosen.split(","))


def pytest_generate_tests(metafunc):
    if "browser" in metafunc.fixturenames:
        metafunc.parametrize("browser", chosen_drivers(metafunc.config), indirect=True)


def pytest_collection_modifyitems(config, items):
    if "chromium" not in chosen_drivers(config):
        items[:] = [item for item in items if not item.get_closest_marker("chromium_only")]
    if config.getoption("store") == "postgresql":
        items[:] = [item for item in items if "store" in item.fixturenames
                    and not item.get_closest_marker("sqlite_only")]
    # A group runs on one worker, so the others would wait for one that began late.
    items.sort(key=lambda item: item.get_closest_marker("xdist_group") is None)


@pytest.fixture(scope="session")
def warm_fleet(tmp_path_factory):
    """Its one slot keeps a browser from one test to the next."""
    owner = Project(tmp_path_factory.mktemp("warm") / "project", "http://127.0.0.1")
    made = Fleet(owner)
    made.add_agent("warm")
    yield made
    for process in reversed(owner.processes):
        process.finish(signal.SIGTERM)


@pytest.fixture
def on_warm_fleet(project, warm_fleet):
    """For a test of what happens in the page, to which starting a browser would add nothing."""
    project.env["AGENT_QA_COORDINATOR"] = warm_fleet.address
    # The fleet keeps a cache and a history for each project.
    project.env["AGENT_QA_PROJECT"] = f"p{secrets.token_hex(6)}"


@pytest.fixture
def browser(request, project, site, tmp_path):
    """Runs a test once for each driver."""
    driver = Driver(request.param, project, site)
    # Starting one can cost more than all the cases of a test. Those that wait want more slots.
    waits = "settling" in request.path.name
    if driver.name == "firefox" or (driver.name == "chromium" and not waits):
        request.getfixturevalue("on_warm_fleet")
    if driver.name not in ("cdp", "playwright"):
        project.configure(use={"browser": {"name": driver.name}})
        yield driver
        return
    with remote_browser(driver.name, tmp_path) as url:
        use_remote(project, driver.name, url)
        yield driver


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    report = (yield).get_result()
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"a test may not be skipped in CI: {report.longrepr}"
