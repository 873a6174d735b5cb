import pytest


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    """The built-in house for a module's tests. Each begins with `house.afresh()`."""
    from rig import running

    with running(tmp_path_factory.mktemp("house")) as rig:
        yield rig
