"""What is shown of a command while it runs."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tama.hosts.classifier.command_line import CommandLine
from tama.hosts.labels import host_name


@pytest.mark.parametrize(
    ("command", "action", "label"),
    [
        ("sed -n '1,80p' src/SECRET/app.ts", "read", "app.ts"),
        ("cd SECRET && nl -ba app.ts | sed -n 1,9p", "read", "app.ts"),
        ("head -n 5 app.ts", "read", "app.ts"),
        ("sed s/SECRET/b/", "read", ""),
        ("sed -i -e s/a/b/ -e s/c/SECRET/", "edit", ""),
        ("sed -i s/SECRET/b/ app.ts", "edit", "app.ts"),
        ("cat > a/app.ts <<END\nSECRET\nEND", "edit", "app.ts"),
        ("apply_patch <<END\n*** Update File: a/app.ts\n+SECRET\nEND", "edit", "app.ts"),
        ("rg -n SECRET src | head", "search", ""),
        ("git grep SECRET", "search", ""),
        ("curl -s https://me:SECRET@example.com:8443/SECRET?k=SECRET | jq .", "web", "example.com"),
        ("curl -H 'Referer: https://SECRET.example' example.com", "web", ""),
        ("curl https://SECRET/pass@example.com", "web", ""),
        ("curl https://SECRET &", "web", ""),
        ("curl http://localhost:8000/SECRET", "web", "localhost"),
        ("less sftp://me:SECRET@example.com", "read", ""),
        ("cat me/SECRET@example.com", "read", ""),
        ("cat KEY=SECRET", "read", ""),
        ("TOKEN=SECRET npm test -- SECRET", "shell", "npm test"),
        ("mise run test:SECRET", "shell", "mise test"),
        ("pnpm --filter SECRET test | tail", "shell", "pnpm test"),
        ("doppler run --config SECRET -- uv run pytest", "shell", "pytest"),
        ("SECRET; git status", "shell", "git status"),
        ('cat > "$tmpfile" <<END\nSECRET\nEND', "edit", ""),
        ("wc -l src/*.py", "read", ""),
        ("npm run SECRET", "shell", "npm run"),
        ("make SECRET", "shell", "make"),
        ("echo SECRET", "shell", "echo"),
        ("sudo -p SECRET ls", "search", ""),
        ("docker run --label SECRET --unknown x SECRET echo", "shell", "docker run"),
        ("python --unknown SECRET app.py", "shell", "python"),
        ("git -C SECRET status", "shell", "git status"),
        ("$SECRET", "shell", ""),
        ("hunter2", "shell", ""),
        ("ssh -Z SECRET host uptime", "shell", ""),
        ("xargs sed -i .bak s/a/SECRET/", "edit", ""),
        ("less -p SECRET", "read", ""),
        ("./scripts/deploy.sh SECRET", "shell", "deploy.sh"),
    ],
)
def test_a_line_is_acted_out_with_a_label_that_gives_nothing_away(command, action, label):
    line = CommandLine(command)
    assert (line.action, line.label) == (action, label)


WORDS = """git commit push npm run test make echo sudo env ssh bash -c python -m docker exec uv npx
    xargs rg curl eval -u -e -C -- --token ; | && ( ) $( ' " Secret Secret T=Secret a:Secret@b"""


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=8))
def test_wherever_a_secret_stands_it_is_not_in_the_label(words):
    assert "secret" not in CommandLine(" ".join(words)).label.lower()


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*"/?#\\ :@.%-", "Secret", "Secret.io", "80"]), max_size=6))
def test_whatever_a_login_holds_only_the_real_host_is_shown(login):
    assert host_name(f"https://{''.join(login)}@example.com/a") in ("", "example.com")
