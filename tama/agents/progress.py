"""How each signal changes a session's record. Nothing here ends by a timer."""

from __future__ import annotations

from tama.agents.record import Record, Task
from tama.signals import Signal

ENDED_KEPT = 20
"""Ended tasks stay for a while, for the pet to act out and for the coach to count."""
MOST_TASKS = 200
SAME_BATCH = 3.0
"""Seconds within which the calls of one reply start."""
SHORT_REST = 10.0
"""A pause between a subagent's end and the turn that takes up its result is no rest."""


def hear(record: Record, signal: Signal, now: float) -> None:
    """`signal` has only such labels as may be kept."""
    if signal.kind not in ("answered", "visit"):
        record.heard = now
    if signal.agent and signal.kind in ("call_start", "needs_you", "compact_start"):
        _subagent(record, signal.agent, now)
    HANDLERS[signal.kind](record, signal, now)
    _drop(record, *[task for task in record.tasks if task.until][:-ENDED_KEPT])
    del record.tasks[:-MOST_TASKS]
    if (state := _state(record)) != record.state:
        rested = record.state in ("idle", "done", "failed") and now - record.since > SHORT_REST
        if rested or signal.kind == "prompt" or not record.began:
            record.began = now
        record.state, record.since = state, now


def _state(record: Record) -> str:
    if record.open("dialog"):
        return "waiting"
    at_work = any(record.open(kind) for kind in ("call", "subagent", "compaction"))
    return "working" if at_work and record.turn != "failed" else record.turn


def _drop(record: Record, *tasks: Task | None) -> None:
    record.tasks = [task for task in record.tasks if not any(task is gone for gone in tasks)]


def _end(record: Record, task: Task, now: float, failed: bool = False) -> None:
    _drop(record, task)
    task.until = now
    if failed:
        task.failed = True
    record.tasks.append(task)


def _drop_work_of(record: Record, agent: str) -> None:
    for kind in ("call", "dialog", "compaction"):
        _drop(record, *record.open(kind, agent))
    for task in record.tasks:
        if task.kind == "call" and task.until and agent in ("", task.agent):
            task.stale = True


# Turns


def _turn(record: Record, signal: Signal, now: float) -> None:
    # A background task may report while a turn is running, whose calls then go on.
    if signal.kind != "turn_start" or record.turn != "working":
        _drop_work_of(record, "")
    record.turn, record.turn_at, record.why = _TURNS[signal.kind], now, signal.why
    if signal.kind != "turn_start":
        record.setbacks = record.setbacks + 1 if signal.kind == "turn_fail" else 0
    if signal.kind == "turn_end":
        record.tokens = signal.tokens + record.tokens * signal.prolonged
    if signal.schedule is not None:
        record.schedule = signal.schedule
    for subagent in record.open("subagent"):
        if signal.running is not None:
            goes_on = subagent.agent in signal.running
        elif signal.kind in ("interrupt", "turn_fail"):
            goes_on = subagent.background
        else:
            goes_on = signal.kind != "session_start"
        if not goes_on:
            _dismiss(record, subagent, now, signal.kind == "turn_fail")
        elif signal.kind == "turn_end":
            subagent.background = True
    for name in signal.running or ():
        # One that has only just said goodbye may still be on the list.
        if not any(task.kind == "subagent" and task.agent == name for task in record.tasks):
            _subagent(record, name, now).background = True


def _rest(record: Record, signal: Signal, now: float) -> None:
    if record.turn == "working":
        _turn(record, Signal("interrupt"), now)


def _visit(record: Record, signal: Signal, now: float) -> None:
    if record.turn != "working":
        record.turn, record.why = "idle", ""


def _compaction(record: Record, signal: Signal, now: float) -> None:
    _drop(record, *record.open("compaction", signal.agent))
    if signal.kind == "compact_start":
        record.tasks.append(Task(kind="compaction", since=now, agent=signal.agent))
        if not signal.agent:
            _visit(record, signal, now)  # Between turns, it is the user who asks for one.


# Calls


def _call_start(record: Record, signal: Signal, now: float) -> None:
    if not signal.agent and record.turn in ("done", "failed"):
        record.turn, record.why = "working", ""  # Another hook has sent it back to work.
    _drop(record, *record.open("compaction", signal.agent))
    for dialog in record.open("dialog", signal.agent):
        # Only reading goes on beside other calls, so anything else was refused without a word.
        if dialog.action in ("shell", "edit", "") and now - dialog.since > SAME_BATCH:
            _drop(record, dialog, record.find("call", dialog.id))
    if twin := record.find("call", signal.call):
        _end(record, twin, now)
    record.tasks.append(_task("call", signal, now))


def _call_end(record: Record, signal: Signal, now: float) -> None:
    call = record.find("call", signal.call) or _task("call", signal, now)
    for dialog in record.open("dialog", signal.agent):
        if dialog.id == call.id if dialog.id else dialog.subject in ("", call.subject):
            _close_dialog(record, dialog, now)
    if signal.kind == "call_cancel":
        _drop(record, call)
        return
    _end(record, call, now, signal.failed)
    record.failures = record.failures + 1 if signal.failed else 0


def _detach(record: Record, signal: Signal, now: float) -> None:
    if signal.call:
        record.tasks.append(Task(kind="job", since=now, id=signal.call, outcomes=signal.outcomes))
    for subagent in [] if signal.call else record.open("subagent", signal.agent):
        subagent.background = True


def _result(record: Record, signal: Signal, now: float) -> None:
    _drop(record, record.find("job", signal.call))


def _task(kind: str, signal: Signal, now: float) -> Task:
    facts = {"id": signal.call, "agent": signal.agent, "subject": signal.subject}
    facts |= {"action": signal.action, "label": signal.label}
    return Task(kind=kind, since=now, **{key: value for key, value in facts.items() if value})


# Dialogs


def _needs_you(record: Record, signal: Signal, now: float) -> None:
    """Few hosts say which call a dialog is about, so it goes to the likeliest."""
    dialogs = record.open("dialog")
    if dialogs and not (signal.call or signal.subject):
        return  # It is a reminder.
    asked = {dialog.id for dialog in dialogs}
    calls = [call for call in record.open("call", signal.agent) if call.id not in asked]
    if signal.call:
        likely = [call for call in calls if call.id == signal.call]
    else:
        alike = [call for call in calls if signal.action in ("", call.action)]
        likely = [call for call in alike if call.subject == signal.subject] or alike[-1:]
    dialog = _task("dialog", signal, now)
    if likely:
        dialog.id, dialog.action = likely[0].id, likely[0].action
    record.tasks.append(dialog)


def _answered(record: Record, signal: Signal, now: float) -> None:
    for dialog in record.open("dialog"):
        if signal.call in ("", dialog.id):
            _close_dialog(record, dialog, now)


def _close_dialog(record: Record, dialog: Task, now: float) -> None:
    _drop(record, dialog)
    # A call that had to be allowed only starts now. A question is over with its answer.
    if (call := record.find("call", dialog.id)) and call.action != "tool":
        call.since = now


# Subagents


def _subagent(record: Record, name: str, now: float) -> Task:
    """The open one of that name, which joins now if need be. Some are named only by their calls."""
    known = (record.open("subagent", name) or record.open("subagent", "")) if name else []
    if not known:
        known = [Task(kind="subagent", since=now)]
        record.tasks += known
    known[0].agent = name
    return known[0]


def _agent_start(record: Record, signal: Signal, now: float) -> None:
    _subagent(record, signal.agent, now)


def _agent_end(record: Record, signal: Signal, now: float) -> None:
    # Without a name, the one that has run longest is the one that ends.
    for subagent in record.open("subagent", signal.agent or None)[:1]:
        _dismiss(record, subagent, now, signal.failed)


def _dismiss(record: Record, subagent: Task, now: float, failed: bool) -> None:
    if subagent.agent:
        _drop_work_of(record, subagent.agent)
    _end(record, subagent, now, failed)


_TURNS = {
    "prompt": "working",
    "turn_start": "working",
    "turn_end": "done",
    "turn_fail": "failed",
    "interrupt": "idle",
    "session_start": "idle",
}
HANDLERS = {
    **dict.fromkeys(_TURNS, _turn),
    "rest": _rest,
    "visit": _visit,
    "compact_start": _compaction,
    "compact_end": _compaction,
    "call_start": _call_start,
    "call_end": _call_end,
    "call_cancel": _call_end,
    "detach": _detach,
    "result": _result,
    "needs_you": _needs_you,
    "answered": _answered,
    "agent_start": _agent_start,
    "agent_end": _agent_end,
}
