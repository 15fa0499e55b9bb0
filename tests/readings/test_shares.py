from hypothesis import given
from hypothesis import strategies as st

from crowdgauge.readings.shares import Demand, Member, share_out


def member(capacity=10, pools=(None,), leaving=False):
    return Member(capacity=capacity, pools=pools, leaving=leaving)


def halls(number, pool=None):
    return {f"{pool}-{each}": Demand(6, pool) for each in range(number)}


def owners(shares):
    return {each: key for key, share in shares.items() for each in share}


def sizes(shares):
    return {key: len(share) for key, share in shares.items()}


def test_shares_follow_capacity():
    shares = share_out(halls(60), {"small": member(10), "large": member(50)}, {})
    assert sizes(shares) == {"small": 10, "large": 50}


def test_newcomer_takes_from_all_and_nothing_else_moves():
    members, demands = {f"{each}": member() for each in range(100)}, halls(5000)
    before = owners(share_out(demands, members, {}))
    shares = share_out(demands, members | {"new": member()}, before)
    assert {key for each, key in owners(shares).items() if key != before[each]} == {"new"}
    assert 44 <= min(sizes(shares).values()) <= max(sizes(shares).values()) == 50


def test_only_a_lost_workers_locations_move():
    members, demands = {f"{each}": member() for each in range(10)}, halls(95)
    before = owners(share_out(demands, members, {}))
    del members["3"]
    after = owners(share_out(demands, members, before))
    assert {before[each] for each in demands if after[each] != before[each]} == {"3"}


def test_worker_of_every_pool_makes_room_for_what_only_it_reaches():
    members = {"plain": member(), "any": member(pools=("*",))}
    before = owners(share_out(halls(6), members, {}))
    shares = share_out(halls(6) | halls(6, "north"), members, before)
    assert shares["any"] == sorted(halls(6, "north"))


def test_leaving_worker_keeps_only_what_nobody_can_take():
    members = {"going": member(pools=(None, "north"), leaving=True), "staying": member()}
    demands = halls(1) | halls(1, "north") | halls(1, "south")
    shares = share_out(demands, members, dict.fromkeys(demands, "going"))
    assert shares == {"going": ["north-0"], "staying": ["None-0"]}


POOLS = st.sampled_from([None, "north", "south"])


@given(
    st.lists(st.builds(Demand, st.floats(0.001, 500), POOLS), max_size=40),
    st.lists(st.builds(member, st.floats(0.01, 1000), st.tuples(POOLS, POOLS)), max_size=6),
)
def test_each_location_in_reach_has_one_worker_and_a_plan_holds_still(demands, members):
    demands, members = ({f"{n}": e for n, e in enumerate(each)} for each in (demands, members))
    shares = share_out(demands, members, {})
    in_reach = [k for k, d in demands.items() if any(d.pool in m.pools for m in members.values())]
    assert sorted(each for share in shares.values() for each in share) == sorted(in_reach)
    assert all(demands[each].pool in members[key].pools for each, key in owners(shares).items())
    assert share_out(demands, members, owners(shares)) == shares
