import pytest

from lender.browsers import Lender


@pytest.fixture(scope="session")
def lender():
    with Lender() as made:
        yield made


@pytest.fixture
def project(project, request, lender):
    if not request.node.get_closest_marker("own_browser"):
        project.env |= lender.env
    return project
