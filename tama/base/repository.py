"""Which project a folder is in. This imports nothing, for the status line's sake."""


def project_of(folder: str, home: str) -> tuple[str, str]:
    """The project's name and its branch, or the start of a detached commit's id.

    The project is the repository, also from one of its worktrees, and else the folder itself.
    One that holds the user's whole `home`, for their dotfiles, is no project.
    """
    folder = top = _slashed(folder)
    while top and (top == folder or top != _slashed(home)):
        git = f"{top}/.git"
        # In a worktree or a submodule, `.git` is a file that names the real folder.
        if linked := _slashed(_text_of(git).partition("gitdir:")[2].strip()):
            git = linked if linked[0] == "/" or linked[1:2] == ":" else f"{top}/{linked}"
        if head := _text_of(f"{git}/HEAD").strip():
            shared, is_worktree, _ = linked.rpartition("/worktrees/")
            main = shared.removesuffix(".bare").removesuffix(".git") if is_worktree else ""
            return _name(main).strip(".") or _name(top), _branch(head)
        top = top.rpartition("/")[0]
    return _name(folder), ""


def _branch(head: str) -> str:
    branch = head.removeprefix("ref: ").removeprefix("refs/heads/")
    # A repository that keeps its refs in a reftable has only a placeholder here.
    return "" if branch == ".invalid" else branch if branch != head else head[:7]


def _slashed(path: str) -> str:
    return path.replace("\\", "/").rstrip("/")


def _name(folder: str) -> str:
    return _slashed(folder).rpartition("/")[2]


def _text_of(path: str) -> str:
    try:
        with open(path, "rb", 0) as file:
            return file.read(4096).decode(errors="replace")
    except (OSError, ValueError):
        return ""
