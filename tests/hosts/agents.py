"""Each coding agent's way of saying the same things, in the shapes that it sends."""

import json


class Claude:
    name = "claude"
    cwd = "/home/dev/shop"

    def event(self, name, **fields):
        return {"session_id": "one", "cwd": self.cwd, "hook_event_name": name} | fields

    def prompt(self, text):
        return self.event("UserPromptSubmit", prompt=text)

    def stop(self):
        return self.event("Stop")

    def call(self, event, tool, arguments, **fields):
        return self.event(event, tool_name=tool, tool_input=arguments, tool_use_id="1", **fields)

    def begin(self, command):
        return self.call("PreToolUse", "Bash", {"command": command})

    def ran(self, command, output="", status=0):
        if status:
            error = f"Exit code {status}\n{output}"
            return self.call("PostToolUseFailure", "Bash", {"command": command}, error=error)
        response = {"stdout": output, "stderr": ""}
        return self.call("PostToolUse", "Bash", {"command": command}, tool_response=response)

    def edited(self, path):
        return self.call("PostToolUse", "Edit", {"file_path": path})


class Codex(Claude):
    name = "codex"

    def ran(self, command, output="", status=0):
        return self.call("PostToolUse", "Bash", {"command": command}, tool_response=output)

    def edited(self, path):
        patch = {"command": f"*** Begin Patch\n*** Update File: {path}\n*** End Patch"}
        return self.call("PostToolUse", "apply_patch", patch, tool_response="Exit code: 0\n")


class Gemini(Claude):
    name = "gemini"

    def prompt(self, text):
        return self.event("BeforeAgent", prompt=text)

    def stop(self):
        return self.event("AfterAgent")

    def begin(self, command):
        return self.call("BeforeTool", "run_shell_command", {"command": command})

    def ran(self, command, output="", status=0):
        code = f"Exit Code: {status}\n" if status else ""
        report = f"Output: {output}\n{code}Process Group PGID: 7"
        text = f"<untrusted_context>\n{report}\n</untrusted_context>"
        ending = {"hook_event_name": "AfterTool", "tool_response": {"llmContent": text}}
        return self.begin(command) | ending

    def edited(self, path):
        return self.call("AfterTool", "replace", {"file_path": path})


class Cursor(Claude):
    name = "cursor"

    def event(self, name, **fields):
        common = {"conversation_id": "one", "cursor_version": "3", "workspace_roots": [self.cwd]}
        return common | {"hook_event_name": name} | fields

    def prompt(self, text):
        return self.event("beforeSubmitPrompt", prompt=text)

    def stop(self):
        return self.event("stop", status="completed")

    def begin(self, command):
        return self.call("preToolUse", "Shell", {"command": command})

    def ran(self, command, output="", status=0):
        result = json.dumps({"exitCode": status, "stdout": output})
        return self.call("postToolUse", "Shell", {"command": command}, tool_output=result)

    def edited(self, path):
        return self.call("postToolUse", "Write", {"file_path": path})


class Copilot:
    name = "copilot"
    cwd = Claude.cwd

    def event(self, **fields):
        return {"sessionId": "one", "cwd": self.cwd} | fields

    def prompt(self, text):
        return self.event(prompt=text)

    def stop(self):
        return self.event(stopReason="end_turn")

    def begin(self, command):
        return self.event(toolName="bash", toolArgs={"command": command})

    def ran(self, command, output="", status=0):
        text = f"{output}\n<shellId: 0 completed with exit code {status}>"
        result = {"resultType": "success", "textResultForLlm": text}
        return self.begin(command) | {"toolResult": result}

    def edited(self, path):
        arguments = json.dumps({"path": path})
        return self.event(toolName="edit", toolArgs=arguments, toolResult={"resultType": "success"})


class Cline:
    name = "cline"
    cwd = Claude.cwd

    def event(self, name, **fields):
        return {"taskId": "one", "workspaceRoots": [self.cwd], "hookName": name} | fields

    def prompt(self, text):
        return self.event("agent_start", taskStart={"taskMetadata": {"initialTask": text}})

    def stop(self):
        return self.event("agent_end")

    def use(self, event, tool, arguments, output=None):
        use = {"id": "1", "name": tool, "input": arguments, "output": output}
        return self.event(event, **{event: use})

    def begin(self, command):
        return self.use("tool_call", "run_commands", {"commands": [command]})

    def ran(self, command, output="", status=0):
        results = [{"result": output, "success": not status}]
        return self.use("tool_result", "run_commands", {"commands": [command]}, results)

    def edited(self, path):
        return self.use("tool_result", "editor", {"path": path}, {"success": True})


class ClineInVsCode(Cline):
    name = "cline-vscode"

    def prompt(self, text):
        return self.event("UserPromptSubmit", userPromptSubmit={"prompt": text})

    def stop(self):
        return self.event("TaskComplete")

    def finished(self, tool, parameters, result):
        use = {"toolName": tool, "parameters": parameters, "result": result, "success": True}
        return self.event("PostToolUse", postToolUse=use)

    def begin(self, command):
        use = {"toolName": "execute_command", "parameters": {"command": command}}
        return self.event("PreToolUse", preToolUse=use)

    def ran(self, command, output="", status=0):
        result = f"Command executed with exit code {status}.\nOutput:\n{output}"
        return self.finished("execute_command", {"command": command}, result)

    def edited(self, path):
        return self.finished("replace_in_file", {"path": path}, "Saved.")


class Qwen(Claude):
    name = "qwen"

    def begin(self, command):
        return self.call("PreToolUse", "run_shell_command", {"command": command})

    def ran(self, command, output="", status=0):
        text = f"Directory: (root)\nOutput (stdout and stderr combined): {output}\n"
        text += f"Execution Error: (none)\nExit Code: {status}\nSignal: (none)"
        told = {"error": text} if status else {"tool_response": {"llmContent": text}}
        event = "PostToolUseFailure" if status else "PostToolUse"
        return self.call(event, "run_shell_command", {"command": command}, **told)

    def edited(self, path):
        return self.call("PostToolUse", "edit", {"file_path": path})


AGENTS = {
    kind.name: kind for kind in (Claude, Codex, Gemini, Cline, ClineInVsCode, Cursor, Copilot, Qwen)
}
COMMITTED = "[main 976a7ce] Tidy\n 1 file changed, 1 insertion(+)"


def mending_a_test(agent):
    """One turn's payloads. `MENDED` is the work that it amounts to."""
    return [
        agent.prompt("Mend the test"),
        agent.begin("pytest -q"),
        agent.ran("pytest -q", "1 failed, 1 passed in 0.01s", status=1),
        agent.edited(f"{agent.cwd}/cart.py"),
        agent.ran("pytest -q 2>&1 | tail -1", "2 passed in 0.01s"),
        agent.ran("git commit -am Tidy", COMMITTED),
        agent.ran("git push", "To example.com:shop\n   1d2f88f..976a7ce  main -> main"),
        agent.stop(),
    ]


MENDED = {
    "calls": 5,
    "edits": 1,
    "tests_passed": 1,
    "tests_failed": 1,
    "commits": 1,
    "pushes": 1,
    "turns": 1,
}
