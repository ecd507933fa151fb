"""Drawing ahead, so that most requests during a turn are answered without drawing.

An ordinary call changes only what the pet holds, and the context creeps up. So the one renderer
draws the next few percent now, and the simulation says whether a few more calls would change
anything else. `Request.last_answer` then only picks a line.
"""

import marshal
from collections.abc import Callable

from msgspec.structs import replace

from tama.app.watcher import Watcher
from tama.signals import ACTIONS
from tama.sim.events import Call, Event
from tama.statusline.request import PROP, Request
from tama.statusline.rows import avatar_of, holds_a_tool, is_at_work, tool_prop
from tama.view.model import View

CALLS_AHEAD = 10
PERCENT_AHEAD = 4

Draw = Callable[[View], str]


def kept(
    request: Request,
    key: tuple[str, int],
    until: float,
    watcher: Watcher,
    view: View,
    line: str,
    draw: Draw,
) -> bytes:
    """For the file that `Request.last_answer` reads."""
    left, agent, avatar = request.gauges.get("context"), view.focus, avatar_of(view)
    if not (agent and is_at_work(view) and avatar in line):
        return marshal.dumps((*key, until, {left: line.encode()}, {}, "", 0))
    lines = {left: line}
    for less in range(left - 1, max(0, left - PERCENT_AHEAD - 1), -1) if left else ():
        gauges = agent.gauges | {"context": less}
        lines[less] = draw(replace(view, focus=replace(agent, gauges=gauges)))
    # While it reacts to something, the next call does not change what it holds.
    blank = PROP + view.names.emoji if holds_a_tool(view) else avatar
    drawn = {left: line.replace(avatar, blank, 1).encode() for left, line in lines.items()}
    props = {tool: tool_prop(tool).encode() for tool in (*ACTIONS, "plan", agent.tool)}
    # Edits are the ordinary calls that do the most, since they feed it.
    world, origin = watcher.ledger.present(), watcher.ledger.stored.origin
    edit = Call(["edit"], session=agent.session, at=world.at, offset=world.offset, origin=origin)
    later = watcher.foresee(list[Event]([edit] * CALLS_AHEAD), agent.session)
    calls = CALLS_AHEAD if later and draw(later) == line else 0
    return marshal.dumps((*key, until, drawn, props, agent.tool, calls))
