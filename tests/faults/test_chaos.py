import pytest

from tests.faults.chaos import Chaos


@pytest.mark.timeout(300)
async def test_one_fault_of_each_kind_loses_and_doubles_no_acknowledged_move(tmp_path):
    chaos = Chaos(tmp_path, seed=0)
    await chaos.run(faults=len(Chaos.FAULTS))
    assert len(chaos.waits_s) == len(Chaos.FAULTS)
    assert chaos.acknowledged
