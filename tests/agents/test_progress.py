from hypothesis import given
from hypothesis import strategies as st

from tama.agents import progress
from tama.agents.record import decode, encode, new_record
from tama.signals import Signal
from tama.view.activity import agents_at

signals = st.builds(
    Signal,
    st.sampled_from(sorted(progress.HANDLERS)),
    call=st.sampled_from(["", "1", "2"]),
    agent=st.sampled_from(["", "", "a", "b"]),
    action=st.sampled_from(["", "read", "shell", "tool"]),
    failed=st.booleans(),
)


@given(st.lists(st.tuples(signals, st.integers(0, 10)), max_size=60))
def test_whatever_came_before_a_turn_that_leaves_nothing_running_ends_done(told):
    record, now = new_record("claude", 1), 1
    for signal, pause in told:
        progress.hear(record, signal, now := now + pause)
        record = decode(encode(record))
        (agent,) = agents_at({"one": record}, now)
        assert (agent.act == "wave") == (agent.state == "waiting")
    end = Signal("turn_end")
    end.running = ()
    progress.hear(record, end, now)
    (agent,) = agents_at({"one": record}, now + 10)
    assert (agent.state, agent.busy) == ("done", False)
