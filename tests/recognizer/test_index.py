import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from edge_ear.recognizer.index import Index

changes = st.lists(st.tuples(st.sampled_from("abcdefgh"), st.integers(0, 20)), max_size=25)


@given(changes, st.sampled_from([8, 256]))
def test_it_finds_what_a_plain_search_does_after_any_changes(changes, width):
    rng, index, people = np.random.default_rng(0), Index(), {}
    for person, samples in changes:
        if samples:
            people[person] = rng.standard_normal((samples, width)).astype(np.float16).astype("f4")
            index.put(person, {"left": dict(enumerate(people[person]))})
        else:
            people.pop(person, None)
            index.remove([person])
    probe = rng.standard_normal(width, np.float32)
    plain = sorted(people, key=lambda person: -(people[person] @ probe).max())
    assert index.nearest(probe, "left", 3) == plain[:3]
    assert index.nearest(probe, "right", 3) == []


def test_a_near_copy_is_found_among_thousands():
    rng, index = np.random.default_rng(0), Index()
    vectors = rng.standard_normal((5000, 256), np.float32)
    for number, vector in enumerate(vectors):
        index.put(str(number), {"left": {0: vector}})
    index.remove(map(str, range(0, 5000, 2)))
    for number in range(1, 5000, 250):
        probe = vectors[number] + rng.standard_normal(256, np.float32)
        assert index.nearest(probe, "left", 8)[0] == str(number)


def test_one_persons_many_samples_do_not_hide_the_runner_up():
    rng, index = np.random.default_rng(0), Index()
    probe = rng.standard_normal(256, np.float32)
    index.put("many", {"left": dict(enumerate(probe + rng.normal(0, 0.1, (1000, 256))))})
    index.put("twin", {"left": {0: 0.8 * probe}})
    assert index.nearest(probe, "left", 8) == ["many", "twin"]
