import pytest

from tests.browser.pages import PLAIN_HOST
from tests.servers import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test that does not stop it. It must never log an error."""
    hosts = f"127.0.0.1,localhost,{PLAIN_HOST}"
    with Server(tmp_path_factory.mktemp("server"), GHOST_UMPIRE_HOSTS=hosts) as running:
        yield running
        assert "ERROR" not in running.output, running.output
