"""The compatibility linter reports what the oldest supported browsers lack, and only that."""

import json

from tests.deploy.programs import attempt, program
from tests.support.paths import ROOT

TOO_NEW = {
    "js": [
        '"a".toWellFormed();',
        "AbortSignal.any([]);",
        "Map.groupBy([1], String);",
        "Object.groupBy([1], String);",
        "Promise.withResolvers();",
        "[1].toSorted();",
        'document.querySelector("div")?.checkVisibility();',
        'document.body.ariaPressed = "true";',
        'document.createElement("canvas").getContext("2d")?.roundRect(0, 0, 1, 1);',
        "const { canParse } = URL;",
        "new OffscreenCanvas(1, 1);",
        "requestIdleCallback(alert);",
        '/(?<=a)b/.test("");',
        "class Late { static {} }",
    ],
    "css": [
        "a { color: light-dark(red, blue) }",
        "a { --ink: light-dark(red, blue) }",
        "a { color: color-mix(in srgb, red, blue) }",
        "a:has(b) { top: 0 }",
        "a { height: 3cqh }",
        "a { & b { top: 0 } }",
        "a { b { top: 0 } }",
        "@media (width < 600px) { a { top: 0 } }",
        "@container (min-width: 600px) { a { top: 0 } }",
    ],
}
OLD_ENOUGH = {
    "js": ["[1].findLast(Boolean);", "document.body.inert = true;", "({ any() {} }).any();"],
    "css": ["a { height: 1svh }", "@supports selector(:has(b)) { a:has(b) { top: 0 } }"],
}


def test_the_linter_reports_each_line_that_is_too_new_and_no_other(tmp_path):
    lines = {kind: TOO_NEW[kind] + OLD_ENOUGH[kind] for kind in TOO_NEW}
    for kind, sample in lines.items():
        (tmp_path / f"sample.{kind}").write_text("\n".join(sample))
    options = json.loads((ROOT / "tsconfig.json").read_text())["compilerOptions"]
    (tmp_path / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    eslint = [program("node"), ROOT / "node_modules/eslint/bin/eslint.js", "--format", "json"]

    done = attempt(*eslint, "--config", ROOT / "eslint.browsers.config.js", ".", cwd=tmp_path)

    assert done.returncode == 1, done.stderr
    reported = {}
    for result in json.loads(done.stdout):
        kind = result["filePath"].rpartition(".")[2]
        numbers = sorted({message["line"] for message in result["messages"]})
        reported[kind] = [lines[kind][number - 1] for number in numbers]
    assert reported == TOO_NEW
