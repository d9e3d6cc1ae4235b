import json
import math

from hypothesis import given, settings
from hypothesis import strategies as st

from edge_ear.json_text import dump, dump_exactly, load

ANY_TEXT = st.text(st.characters() | st.sampled_from('\x7f\x00\b"\\/\udce9'))


@settings(derandomize=True)
@given(st.lists(ANY_TEXT | st.integers() | st.none()))
def test_what_a_mac_covers_is_spelt_as_earlier_versions_spelt_it(values):
    assert dump_exactly(tuple(values)) == json.dumps(values, separators=(",", ":")).encode()


def test_it_keeps_what_strict_json_refuses():
    odd = {"file": "caf\udce9.jpg", "large": 10**30, "name": "Zoë"}
    assert load(dump(odd)) == odd
    assert math.isnan(load(b'{"score":NaN}')["score"])
