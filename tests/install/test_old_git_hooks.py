"""A repository as 1.0.0 left it, and the next command."""

import json
import shutil
from pathlib import Path

import pytest

from tama.install.old_git_hooks import HOOKS

COMMIT = ("commit", "--allow-empty", "-m", "More")
CHAIN = 'if [ -x "$0.before-tama" ]; then exec "$0.before-tama" "$@"; fi\n'
PYTHON_HOOK = "#!/usr/bin/env python3\n"
REFUSES_BY_NAME = '#!/bin/sh\n[ "$(basename "$0")" != pre-push ]\n'


@pytest.fixture
def connect(git, home, user):
    """Change the hooks as 1.0.0's `tama install git` did. Returns their folder."""

    def as_it_did(folder=".git/hooks"):
        folder, originals = Path(folder).resolve(), {}
        for path in (folder / name for name in HOOKS):
            originals[str(path)] = f"git-{path.name}.bak" if path.exists() else ""
            text, chain = path.read_text() if path.exists() else "#!/bin/sh\n", ""
            if path.is_symlink() or not text.startswith("#!/bin/sh"):
                path.rename(f"{path}.before-tama")
                text, chain = "#!/bin/sh\n", CHAIN
            path.write_text(text.replace("\n", f"\n# >>> tama >>>\n:\n{chain}# <<< tama <<<\n", 1))
            path.chmod(0o755)
        site = {"host": "git", "path": str(folder), "workspace": str(user / "shop")}
        Path(home.hosts).mkdir(parents=True)
        Path(home.receipts).write_text(json.dumps([{"site": site, "originals": originals}]))
        return folder

    return as_it_did


@pytest.mark.parametrize("command", ["status", "doctor", "install git --yes", "uninstall"])
def test_every_kind_of_hook_comes_back_as_it_was(connect, tama, git, save, files, work, command):
    save("shop/.git/hooks/post-commit", "#!/bin/sh -e\ntrue\n", 0o755)
    Path(".git/hooks/pre-push").symlink_to(save("overcommit", REFUSES_BY_NAME, 0o755))
    before = files()
    connect()

    tama(*command.split())

    assert files() == before
    git(*COMMIT)
    git("push", code=1)
    assert work().get("commits") == (None if command == "uninstall" else 1)


def test_lines_that_the_user_added_to_a_stub_stay(connect, tama, save):
    save("shop/.git/hooks/pre-push", PYTHON_HOOK, 0o755)
    hooks = connect()
    for hook in hooks / "post-commit", hooks / "pre-push":
        hook.write_text(hook.read_text().replace("\n", "\necho mine\n", 1))

    tama("uninstall", "git")

    assert "merge them" in tama.stderr
    assert (hooks / "post-commit").read_text() == "#!/bin/sh\necho mine\n"
    assert (hooks / "pre-push").read_text() == "#!/bin/sh\necho mine\n" + CHAIN
    assert (hooks / "pre-push.before-tama").read_text() == PYTHON_HOOK


def test_a_stub_that_pre_commit_moved_gives_way_to_the_hook_it_stood_for(connect, tama, save):
    save("shop/.git/hooks/pre-push", PYTHON_HOOK, 0o755)
    hooks = connect()
    (hooks / "pre-push").rename(hooks / "pre-push.legacy")
    (hooks / "pre-push").write_text("pre-commit's")

    tama("status")

    assert (hooks / "pre-push").read_text() == "pre-commit's"
    assert (hooks / "pre-push.legacy").read_text() == PYTHON_HOOK


def test_a_tracked_hook_is_left_alone_and_the_way_back_is_told(connect, tama, git, save):
    save("shop/.githooks/pre-push", PYTHON_HOOK, 0o755)
    save("shop/.githooks/post-commit", "#!/bin/sh\ntrue\n", 0o755)
    git("config", "core.hooksPath", ".githooks")
    git("add", ".")
    git(*COMMIT)
    hooks = connect(".githooks")
    before = git("diff")

    tama("status")

    assert git("diff") == before
    assert f"mv {hooks}/pre-push.before-tama {hooks}/pre-push" in tama.stderr
    assert "post-commit; delete them" in tama.stderr
    assert not (hooks / "reference-transaction").exists()
    tama("doctor", code=1)
    git("checkout", ".githooks")
    tama("doctor")


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs Git LFS")
def test_git_lfs_uploads_again(connect, tama, git, user):
    connect()
    git("lfs", "install", "--skip-repo")
    git("lfs", "track", "*.psd")
    Path("logo.psd").write_text("layers")
    git("add", ".")
    git(*COMMIT)

    tama("status")
    git("push")

    assert "git lfs push --all" in tama.stderr
    assert any(path.is_file() for path in (user / "origin.git/lfs/objects").rglob("*"))
