"""Copilot's agent in VS Code, in the shapes of its documentation and source."""

from tests.hosts.agents import MENDED, Claude, mending_a_test


class InVsCode(Claude):
    def begin(self, command):
        return self.call("PreToolUse", "run_in_terminal", {"command": command})

    def ran(self, command, output="", status=0):
        output += f"\n\nCommand exited with code {status}" if status else ""
        return self.begin(command) | {"hook_event_name": "PostToolUse", "tool_response": output}

    def edited(self, path):
        return self.call("PostToolUse", "create_file", {"filePath": path}, tool_response="Made")


editor = InVsCode()


def test_its_turn_is_the_same_work_as_any_others(send, work):
    (agent,) = send("copilot", *mending_a_test(editor))
    assert (agent.host, agent.project, work()) == ("copilot", "shop", MENDED)


def test_a_skipped_run_is_nothing_and_a_silent_one_is_no_pass(send, work):
    skipped = "The user chose to skip the tool call, they want to proceed without running it"
    send("copilot", editor.ran("pytest", skipped), editor.ran("pytest", "Running in terminal 4"))
    assert work() == {"calls": 1}
