import pytest


@pytest.fixture
def store(postgres):
    return postgres.new_store()
