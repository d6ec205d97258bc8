import pytest

from minerace_client.terminal.results import result_words
from tests.client.results import CASES


@pytest.mark.parametrize("case", CASES)
def test_the_words_follow_from_the_standings(case):
    view, *words = CASES[case]
    assert list(result_words(view)) == words
