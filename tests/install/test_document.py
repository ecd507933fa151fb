"""Editing JSON in place agrees with editing its value."""

import json

from hypothesis import given
from hypothesis import strategies as st

from tama.install.document import Document

TEXT = st.text('a,:{}[]"\\/* \né', max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)
OBJECTS = st.dictionaries(TEXT, VALUES, max_size=4)
INDENTS = st.sampled_from([None, 0, 2, "\t"])


@given(OBJECTS, VALUES, INDENTS, st.sampled_from(["\n", "\r\n", " // a comment, }\n"]))
def test_what_is_put_in_can_be_taken_out(settings, value, indent, line_end):
    text = json.dumps(settings, indent=indent).replace("\n", line_end)
    document = Document(text, comments=True)
    document.put(("hooks", "Stop", 0), value)
    assert document.value == settings | {"hooks": {"Stop": [value]}}
    document.delete(("hooks",))
    assert (document.value, document.text.count("a comment")) == (settings, text.count("a comment"))


@given(OBJECTS, INDENTS, st.randoms())
def test_members_can_be_deleted_in_any_order(settings, indent, chance):
    document = Document(json.dumps(settings, indent=indent))
    for key in chance.sample(list(settings), len(settings)):
        document.delete((key,))
        del settings[key]
        assert json.loads(document.text) == settings
