import pytest

from crowdgauge.readings.shares import Member
from crowdgauge.store.fleet import Fleet

pytestmark = pytest.mark.anyio

MEMBER = Member(capacity=1, pools=(None,))


@pytest.fixture
def fleet(store):
    return Fleet(store.connection)


async def plan(fleet, **shares):
    await fleet.adopt(await fleet.roll([]), "site", shares)


async def test_location_moves_only_when_its_heir_is_ready_and_never_back_to_a_sleeper(fleet):
    await fleet.beat("old", MEMBER, "site", ["a"])
    await fleet.beat("new", MEMBER, "site")
    assert (await fleet.roll(["a"])).before == {"a": "old"}
    await plan(fleet, new=["a"], old=[])
    assert (await fleet.beat("new", MEMBER, "site", ["a"])).leased == set()
    assert (await fleet.beat("old", MEMBER, "site", ["a"], ["a"])).leased == {"a"}
    assert (await fleet.beat("new", MEMBER, "site", ["a"], ["a"])).leased == {"a"}
    assert (await fleet.beat("old", MEMBER, "site", ["a"], ["a"])).leased == set()


async def test_one_worker_plans_and_a_plan_for_other_members_is_turned_down(fleet):
    turns = [await fleet.beat(each, MEMBER, "site", may_plan=True) for each in ("one", "two")]
    assert [each.to_plan for each in turns] == [True, False]
    roll = await fleet.roll([])
    await fleet.beat("two", None)
    await fleet.adopt(roll, "site", {"two": ["a"]})
    assert not (await fleet.beat("one", MEMBER, "site")).settled
    await plan(fleet, one=["a"])
    assert await fleet.beat("one", MEMBER, "site", may_plan=True) == ({"a"}, set(), True, False)
    assert (await fleet.beat("one", MEMBER, "another site", may_plan=True)).to_plan


async def test_fleet_leaves_nothing_for_a_backup(fleet, store):
    await fleet.beat("one", MEMBER, "site", ["a"], may_plan=True)
    await plan(fleet, one=["a"])
    assert await store.contents.keys() == []
