"""Each module gets a class of its own, unless it defines another `server`."""

import pytest
from fixtures.served import Server, write_workspace


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(write_workspace(tmp_path_factory.mktemp("class")), "--class") as served:
        yield served


@pytest.fixture(scope="module")
def teacher(server):
    return server.visitor("teacher", server.password)
