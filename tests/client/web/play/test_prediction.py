"""What the page draws in instant practice is what the server goes on to send."""

import random

from tests.client.web.pure import evaluate
from tests.support.tables import Table

PREDICT = """({shape, known, moves, layout}) => {
    const {cells, sunk, over} = it.predict(shape, Uint8Array.from(known), moves, layout);
    return [[...cells], sunk.size, over];
}"""


def some_move(chance, field):
    """Mostly sensible, so that games last, and chords have their flags."""
    cell = chance.randrange(field.board.cells)
    kind = chance.choice(["reveal", "reveal", "flag", "flag", "chord", "chord"])
    careless = chance.random() < 0.08
    if kind == "chord":
        ready = [at for at in range(field.board.cells) if field.chord_targets(at)]
        return {"t": kind, "cell": chance.choice(ready) if ready and chance.random() < 0.6 else cell}
    if not careless and field.has_mines:
        kind = "flag" if cell in field.layout.mines else "reveal" if kind == "reveal" or cell % 4 else "flag"
    return {"t": kind, "cell": cell} | ({"on": chance.random() < 0.8} if kind == "flag" else {})


def cases_of(seed):
    """Each is a state that the server sent, the moves made since, and what the server makes of them."""
    chance = random.Random(seed)
    width, height = chance.randint(4, 12), chance.randint(4, 9)
    mines = chance.randint(1, max(1, (width * height - 9) // chance.choice([2, 5, 12])))
    table = Table.solo(board=f"{width}x{height}/{mines}", instant=True, secrets=f"{seed}")
    views, moves, answers = [table.view(0)], [], set()
    # Moves go on after the end, as a quick hand's do.
    while len(moves) < 70 and [view["room"]["phase"] for view in views[-3:]] != ["finished"] * 3:
        moves.append(some_move(chance, table.room.fields[0]))
        answers.add(table.move(0, **moves[-1]))
        views.append(table.view(0))
    for end in range(1, len(views)):
        start = max(0, end - chance.randint(1, 8))
        # A move's delta comes before its answer, so for a moment it is both known and unanswered.
        known = views[start + (chance.random() < 0.3)]
        if layout := views[start]["you"].get("layout"):
            given = {"shape": {"width": width, "height": height}, "layout": layout, "moves": moves[start:end]}
            seat = views[end]["seats"][0]
            expected = [list(seat["cells"]), 0, seat["status"] != "playing"]
            yield given | {"known": list(known["seats"][0]["cells"])}, expected, {seat["status"], *answers}


def test_the_prediction_equals_the_servers_rules_for_any_moves_on_any_board():
    given, expected, met = zip(*(case for seed in range(120) for case in cases_of(seed)), strict=True)
    assert set().union(*met) == {"playing", "won", "lost", "ok", "flag_limit", "wrong_phase"}
    for case, found, right in zip(
        given, evaluate("play/prediction.js", PREDICT, given), expected, strict=True
    ):
        assert found == right, case


def test_nothing_is_guessed_at_after_an_undo_that_is_on_its_way():
    moves = [{"t": "undo"}, {"t": "reveal", "cell": 1}]
    case = {"shape": {"width": 2, "height": 2}, "known": [12, 9, 1, 9], "layout": [0], "moves": moves}
    assert evaluate("play/prediction.js", PREDICT, [case]) == [[[9, 9, 1, 9], 1, False]]
