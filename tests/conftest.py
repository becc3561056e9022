import pytest

from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test that does not stop it. It must never log an error."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert "ERROR" not in running.output, running.output
