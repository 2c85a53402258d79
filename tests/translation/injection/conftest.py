import pytest

from concuerda import Injector


@pytest.fixture(scope="session")
def injector():
    return Injector()
