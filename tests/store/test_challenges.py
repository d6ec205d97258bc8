from minerace.rooms.ghosts import Target
from minerace.rooms.modes.mode import Claim
from minerace.store.archive import Archive
from minerace.store.challenges.exchange import MOST_ATTEMPTS, MOST_KEPT
from minerace.store.leaderboards import WEEK_MS
from minerace.store.lifetimes import DAY_MS, Lifetimes

RUN = Target(6, 6, 9, False, "out", True, False, "won", 5000, 100)


async def test_challenges_and_attempts_are_bounded_in_number_and_lifetime(store):
    archive = Archive(store, Lifetimes(replay_ms=DAY_MS))
    challenges = archive.challenges
    sender, _ = await archive.players.create("Ada", False, 0)
    oldest, *kept = [await challenges.send(sender.id, f"G{n}", 0, RUN, 0) for n in range(MOST_KEPT + 1)]
    assert await challenges.find(oldest) is None
    assert {challenge.code for challenge in await challenges.of(sender.id)} == set(kept)

    code = kept[0]
    refusals = [await challenges.claim(Claim(code, f"P{n}", "R"), DAY_MS) for n in range(MOST_ATTEMPTS + 1)]
    assert [refusal.code for refusal in refusals if refusal] == ["room_full"]
    (stored,) = [it async for it in store.documents.scan("challenge:") if it.key.endswith(code)]
    assert WEEK_MS - 2 * DAY_MS < stored.ttl_ms <= WEEK_MS - DAY_MS
