from tests.client.web.pure import evaluate

# One row of cells changes at 1000 ms. The player was waiting for the `asked` ones to open.
DROPS = """([before, after, asked, t, cell, pressedAt, earlier]) => {
    const cells = row => Uint8Array.from(row, mark => '.12345678#F*X'.indexOf(mark));
    const [crossings, shape] = [new it.Crossings(), {width: before.length, height: 1}];
    crossings.reset(before.length);
    crossings.note(shape, cells(before), cells(after), new Set(asked), 1000);
    if (earlier) crossings.drops(shape, {t: earlier[0], cell: earlier[1]}, 1050);
    return crossings.drops(shape, {t, cell}, pressedAt);
}"""

DROPPED = {
    "a flag that would take off a teammate's": ("1##", "1F#", [], "flag", 1, 1100),
    "a flag that would put back what a teammate took off": ("1F#", "1##", [], "flag", 1, 1100),
    "a reveal that has become a chord": ("1##", "12#", [], "chord", 1, 1100),
    "a click on a flag that has just gone": ("1F#", "1##", [], "reveal", 1, 1100),
    "a chord on a flag that has just come": ("#1#", "#1F", [], "chord", 1, 1100),
    "a long press that began before the change": ("1##", "1F#", [], "flag", 1, 200),
    "a second click on a cell that was flagged instead of opened": ("1##", "1F#", [1], "flag", 1, 1100),
    "a reveal that a teammate's flood beside one's own made a chord": (
        "#####",
        ".1#1.",
        [0],
        "chord",
        3,
        1100,
    ),
    "a chord on a mine that has just been hit": ("#1#", "#1X", [], "chord", 1, 1100),
    "a chord on a flag where one meant to open": ("#1#", "#1F", [], "chord", 1, 1100, ("reveal", 2)),
    "a second chord on a flag that has just come": ("#1#", "#1F", [], "chord", 1, 1100, ("chord", 1)),
}
KEPT = {
    "taking off a flag that has been seen": ("1##", "1F#", [], "flag", 1, 1400),
    "a chord on a flag that has been seen": ("#1#", "#1F", [], "chord", 1, 1400),
    "a chord straight after one's own reveal": ("F##", "F1#", [1], "chord", 1, 1001),
    "a chord at the edge of one's own flood": ("###F", "..1F", [0], "chord", 2, 1001),
    "a chord beside a cell that a teammate opened": ("F1#", "F11", [], "chord", 1, 1001),
    "a move beside a teammate's flag": ("1##", "1F#", [], "reveal", 2, 1001),
    "a chord on a flag that one meant to put there too": ("#1#", "#1F", [], "chord", 1, 1100, ("flag", 2)),
    "a reveal where one meant to take the flag off too": ("1F#", "1##", [], "reveal", 1, 1100, ("flag", 1)),
    "a chord on a cell that one meant to open too": ("F##", "F1#", [], "chord", 1, 1100, ("chord", 1)),
}


def test_a_move_is_dropped_only_if_it_rests_on_what_cannot_have_been_seen():
    cases = DROPPED | KEPT
    overtaken = evaluate("play/shared/crossings.js", DROPS, list(cases.values()))
    assert [name for name, dropped in zip(cases, overtaken, strict=True) if dropped] == list(DROPPED)
