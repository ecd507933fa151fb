"""Commands as agents write them, with what real runners and git printed for them.

In `captured.jsonl` the marks are model-labelled, and a case that is not `real` was never run.
"""

import json
from pathlib import Path

import pytest

from tama.hosts.classifier.command_line import CommandLine

EARNED = {"tests_passed": "test_pass", "tests_failed": "test_fail"}
EARNED |= {"commits": "commit", "pushes": "push"}


def cases_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def earned(case, failed):
    return set(CommandLine(case["command"]).marks(failed, case["output"])) & set(EARNED.values())


CAPTURED = cases_in(Path(__file__).with_name("captured.jsonl"))


@pytest.mark.parametrize("case", CAPTURED, ids=lambda case: case["command"][:60])
def test_a_command_earns_its_marks_and_no_others_when_the_exit_status_is_untold(case):
    assert earned(case, case["failed"]) == set(case["marks"])
    assert earned(case, None) <= set(case["marks"])


@pytest.mark.parametrize("name", ["cases.jsonl", "misses.jsonl"])
def test_other_peoples_commands(samples, name):
    for case in cases_in(samples / "commands" / name):
        expected = {mark for name, mark in EARNED.items() if case["expect"][name]}
        assert earned(case, case["failed"]) == expected, case
