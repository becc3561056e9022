import pytest

from tests.services import Cluster, Postgres


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def cluster(tmp_path_factory, postgres):
    """Two workers for every test that stops nothing. They must never log an error."""
    with Cluster(tmp_path_factory.mktemp("cluster"), postgres) as running:
        yield running
        assert "ERROR" not in running.output, running.output


@pytest.fixture(scope="module")
def server(request, server):
    """See `BOTH_SET_UPS`."""
    wanted = getattr(request, "param", "sqlite")
    return request.getfixturevalue("cluster") if wanted == "postgresql" else server
