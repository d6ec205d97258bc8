import pytest

from minerace.store.identity.recovery import GRACE_MS, RecoveryKeys
from minerace.store.lifetimes import Lifetimes
from minerace.store.operator.moderator import Moderator
from minerace.store.players import Players
from tests.support.tables import EPOCH


@pytest.fixture
def keys(store):
    return RecoveryKeys(store.documents, Players(store.documents, Lifetimes()))


async def owners(keys, *made, at=EPOCH):
    return [await keys.owner(key, at) for key in made]


async def test_a_key_is_read_however_it_is_typed_and_kept_only_as_a_hash(store, keys):
    key = await keys.make("ADA", None, EPOCH)
    plain = key.replace("-", "")
    assert await owners(keys, f" {key.lower()}\n", key.replace("-", " \u2011 "), plain, plain[1:], "") == [
        *["ADA"] * 3,
        *[None] * 2,
    ]
    assert not [it async for it in store.documents.scan("") if plain.encode() in it.value + it.key.encode()]


async def test_an_earlier_key_lasts_a_month_unless_it_is_given_up(keys):
    first = await keys.make("ADA", None, EPOCH)
    second = await keys.make("ADA", None, EPOCH)
    assert await keys.make("ADA", await keys.make("BEN", None, EPOCH), EPOCH) is None
    third = await keys.make("ADA", second, EPOCH + 1)
    assert await owners(keys, first, second, third, at=EPOCH + GRACE_MS - 1) == ["ADA", None, "ADA"]
    assert await owners(keys, first, third, at=EPOCH + GRACE_MS) == [None, "ADA"]


async def test_the_owners_key_outlasts_and_voids_any_number_of_a_borrowers(keys):
    own = await keys.make("ADA", None, EPOCH)
    borrowed = [await keys.make("ADA", None, EPOCH) for _ in range(12)]
    assert await keys.use("ADA", borrowed[-1], EPOCH)
    assert await keys.use("ADA", own, EPOCH + GRACE_MS - 1)
    assert set(await owners(keys, *borrowed)) == {None}
    assert await owners(keys, own, at=EPOCH + 9 * GRACE_MS) == ["ADA"]


async def test_a_key_keeps_its_player_until_the_operator_replaces_it_or_deletes_them(store, keys):
    moderator = Moderator(store, Lifetimes())
    player, _ = await moderator.archive.players.create("Ada", False, EPOCH)
    lost = await keys.make(player.id, None, EPOCH)
    assert [it.ttl_ms async for it in store.documents.scan("player:")] == [None]
    assert await owners(keys, lost, await moderator.issue_key(player)) == [None, player.id]
    await moderator.delete(player)
    assert [it.key async for it in store.documents.scan("") if not it.key.startswith("live:")] == []
