import pytest

from minerace.hosting.limits import Limits
from minerace.hosting.node import Node
from minerace.store.lifetimes import Lifetimes
from minerace.store.sqlite import open_sqlite


@pytest.fixture
async def node(tmp_path):
    store = open_sqlite(tmp_path, serving=True)
    node = Node(store, Limits(), Lifetimes(), None)
    await node.start()
    yield node
    await node.stop()
    await store.backend.close()
