"""One fault of each kind loses and doubles no acknowledged move, and every result is counted once."""

import pytest

from tests.faults import clocks
from tests.faults.chaos import deployments
from tests.faults.chaos.run import Run
from tests.releases.checkouts import unpack

pytestmark = [
    pytest.mark.timeout(300),
    pytest.mark.skipif(clocks.LIBRARY is None, reason="needs libfaketime"),
]


@pytest.mark.parametrize(
    ("kind", "faults"),
    [
        (deployments.OneRedis, deployments.OneRedis.faults),
        (deployments.WithSentinel, ("kill_primary", "fail_over")),
        (deployments.OnCluster, ("move_slot", "kill_primary")),
    ],
    ids=["redis", "sentinel", "cluster"],
)
async def test_while_every_kind_of_game_runs(tmp_path, kind, faults):
    run = Run(kind, tmp_path, seed=0)
    await run.play(faults)
    assert set(run.ledger.played) == {"race rounds", "coop rounds", "daily attempts", "tournaments"}


async def test_in_a_rolling_upgrade(tmp_path):
    if not unpack(1, tmp_path / "released"):
        pytest.skip("this clone lacks the first release: `git fetch --unshallow` brings it")
    run = Run(deployments.Upgrading, tmp_path, seed=0)
    await run.play(deployments.Upgrading.first)
    assert run.ledger.played["race rounds"]
