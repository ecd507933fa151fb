"""A turn's output tokens, from Claude Code's transcript, which may be behind or ahead of it."""

from tama.hosts.payload import Fields
from tama.hosts.transcript import newest_first

TURNS_BACK = 3


def tokens_of(transcript: str, prompt_id: str) -> tuple[int, bool]:
    """Also whether that is all of them, since the turn's last reply has been written."""
    turn, is_found = _turn(transcript, prompt_id)
    # A message has a line for each of its blocks, and the last one has the final usage.
    spent = {
        entry["message"].text("id"): entry["message"]["usage"].count("output_tokens")
        for entry in reversed(turn)
        if entry.text("type") == "assistant"
    }
    goes_on = any(
        entry.text("type") == "user" or entry["message"].text("stop_reason") == "tool_use"
        for entry in turn[:1]
    )
    return sum(spent.values()), is_found and not goes_on


def _turn(transcript: str, prompt_id: str) -> tuple[list[Fields], bool]:
    """That prompt's entries, newest first, or else the latest turn's and False."""
    turns: list[list[Fields]] = [[]]
    for entry in newest_first(transcript, b'"usage"', b'"user"'):
        aside = entry.flag("isSidechain") or entry.flag("isCompactSummary")
        if aside or entry.text("type") not in ("user", "assistant"):
            continue
        turns[-1].append(entry)
        if _is_prompt(entry):
            ids = {each.text("promptId") for each in turns[-1]} - {""}
            if prompt_id in ids or not (prompt_id and ids):
                return turns[-1], True
            if len(turns) == TURNS_BACK:
                break
            turns.append([])
    return turns[0], len(turns) == 1


def _is_prompt(entry: Fields) -> bool:
    blocks = map(Fields, entry["message"].each("content"))
    is_result = any(block.text("type") == "tool_result" for block in blocks)
    return entry.text("type") == "user" and not (is_result or entry.flag("isMeta"))
