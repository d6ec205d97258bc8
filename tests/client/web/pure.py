"""Runs the browser client's pure modules in Node, which costs far less than a page."""

import json
import subprocess

from tests.support.paths import ROOT

WEB = ROOT / "client/minerace_client/web"


def evaluate(module, function, inputs=(None,)):
    """Call the JavaScript `function` on each input. It finds the module's exports in `it`."""
    script = f"""
        import {{ readFileSync }} from "node:fs";
        import * as it from {json.dumps((WEB / module).as_uri())};
        console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map({function})));
    """
    command = ["node", "--input-type=module", "--eval", script]
    run = subprocess.run(command, input=json.dumps(inputs), capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)
