"""No text, however odd or large, gets anything but an answer."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tama.hosts.classifier.command_line import CommandLine
from tama.signals import ACTIONS, MARKS

OK, BAD, UNTOLD = False, True, None
PASSED = "3 passed in 0.02s"


def test_a_commit_after_a_huge_document_still_counts():
    command = f"cat > big <<END\n{'pytest ( x' * 500_000}\nEND\ngit commit -qm x"
    assert CommandLine(command).marks(OK, "y" * 5_000_000) == ("commit",)


@pytest.mark.parametrize("piece", ["(", "$(", "`a` ", "if ", "bash -c ", "eval ", "a;", "@'\n"])
def test_a_monstrous_line_is_plain_shell_work(piece):
    assert CommandLine(piece * 300_000).marks(OK, "") == ("shell",)


PIECES = """pytest git commit push ( ) { } $( ` ' " @' '@ \\ && || | ; & << <<- > 2>&1 END if then
    elif else fi for do done case esac function ! exit set -e bash -c eval sudo npm run -- # $?
    echo x=$? $x time head -n sed cat ssh find -exec + while"""
soup = st.lists(st.sampled_from([*PIECES.split(), *"   \n\n"]) | st.text(max_size=2), max_size=30)


@settings(max_examples=400)
@given(soup, st.sampled_from(["", " "]), st.sampled_from([OK, BAD, UNTOLD]), st.text())
@example(["pytest", "|"], " ", OK, "")
def test_any_text_gets_an_answer(pieces, gap, failed, output):
    line = CommandLine(gap.join(pieces))
    marks = line.marks(failed, output)
    assert line.action in ACTIONS
    assert marks
    assert set(marks) <= set(MARKS)


@given(soup)
def test_nothing_in_single_quotes_is_run(pieces):
    quoted = " ".join(pieces).replace("'", "")
    assert CommandLine(f"echo '{quoted}'").marks(OK, PASSED) == ("shell",)
