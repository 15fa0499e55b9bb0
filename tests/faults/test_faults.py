import pytest
from tests.faults import scenarios
from tests.faults.fleet import Fleet
from tests.faults.servers import Lone, Watched


class TestOneRedis:
    @pytest.fixture(scope="class")
    @staticmethod
    def fleet():
        with Fleet(Lone()) as running:
            yield running

    @pytest.mark.parametrize(
        "fault",
        [
            scenarios.worker_killed,
            scenarios.worker_paused,
            scenarios.workers_restarted_in_turn,
            scenarios.apis_restarted_in_turn,
            scenarios.redis_killed,
            scenarios.redis_out_of_memory,
            scenarios.redis_disk_full,
        ],
    )
    def test_nothing_is_wrong_lost_or_doubled(self, fleet, fault):
        fault(fleet)
        fleet.check()


def test_failover_that_loses_acknowledged_writes_loses_no_minute_and_repeats_no_alert():
    with Fleet(Watched(), apis=1, workers=1) as fleet:
        scenarios.failover(fleet, hangs=True)
        fleet.check()
