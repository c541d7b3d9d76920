import contextlib

import pytest

from replicas import Replicas


@pytest.fixture
def store(postgres):
    return postgres.new_store()


@pytest.fixture
def replicas(project, store):
    with contextlib.ExitStack() as cables:
        yield Replicas(project, store, cables, 2)
