import pytest

from gazeplug.sources.registry import BUILT_IN
from tests.manual import block, page


@pytest.mark.parametrize("words", ["udp:0", "AcmeSource"])
def test_each_example_runs_and_closes_its_source(words):
    exec(block("trackers", words), names := {})
    assert names["source"].status.state == "closed"


def test_the_table_has_every_kind():
    assert all(f"| `{kind}" in page("trackers") for kind in BUILT_IN)
