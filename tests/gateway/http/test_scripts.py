import pytest

from minerace.gateway.http.scripts import without_jsdoc


def test_jsdoc_goes_and_the_code_keeps_its_lines():
    script = b"/**\n * 2 * 3\n */\nlet a;\n  /** @type {*} **/\n  let b;\n"
    assert without_jsdoc(script) == b"\n\n\nlet a;\n\n  let b;\n"


@pytest.mark.parametrize(
    "script", [b"/** @type {A} */ (a).go(); /** b */\n", b'go("/**");\n/* a */\n', b"/*! A licence */\n"]
)
def test_a_line_with_code_and_any_other_comment_stay(script):
    assert without_jsdoc(script) == script
