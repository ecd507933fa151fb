"""Finding the program that a command really starts, under `sudo`, `uv run`, `bash -c` and such."""

from itertools import dropwhile

from tama.hosts.labels import base_name

_DOCKER = "-e --env -v --volume -w --workdir -u --user -p --name --network --env-file --platform "
_DOCKER += "--entrypoint --mount -f --file --profile --project-name"
_UV = "--with --python -p --project --directory --extra --group --package --env-file --from"
_NODE = "-p --package -w --workspace --filter -F -C --dir --prefix --cwd"
GIT_VALUED = "-C -c --git-dir --work-tree --namespace"
TASK_RUNNERS = ("pdm run", "hatch run", "rye run", "pixi run")

# A wrapper's words, then its options that take a value, then how many operands are its own.
WRAPPERS: dict[str, tuple[str, int]] = {
    **dict.fromkeys(("command", "builtin", "exec", "nohup", "noglob", "setsid"), ("", 0)),
    **dict.fromkeys(("caffeinate", "unbuffer", "chronic", "cross-env", "winpty", "rtk"), ("", 0)),
    **dict.fromkeys(("poetry run", "pipenv run", *TASK_RUNNERS), ("-e --environment", 0)),
    **dict.fromkeys(("bundle exec", "composer exec", "devbox run", "spring"), ("", 0)),
    **dict.fromkeys(("sail", "ddev exec", "lando", "fvm", "corepack", "go tool"), ("", 0)),
    **dict.fromkeys(("rtk test", "rtk proxy", "mise exec", "nix develop"), ("", 0)),
    **dict.fromkeys(("uv run", "uvx", "uv tool run"), (_UV, 0)),
    **dict.fromkeys(("npx", "bunx", "pnpx", "bun x", "npm exec", "npm x"), (_NODE, 0)),
    **dict.fromkeys(("pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx"), (_NODE, 0)),
    **dict.fromkeys(("conda run", "mamba run", "micromamba run"), ("-n --name -p --prefix", 0)),
    **dict.fromkeys(("docker exec", "docker run", "podman exec", "podman run"), (_DOCKER, 1)),
    **dict.fromkeys(("docker compose exec", "docker compose run"), (_DOCKER, 1)),
    **dict.fromkeys(("docker-compose exec", "docker-compose run"), (_DOCKER, 1)),
    **dict.fromkeys(("timeout", "gtimeout"), ("-k -s --signal --kill-after", 1)),
    **dict.fromkeys(("sudo", "doas"), ("-u -g -p --user", 0)),
    **dict.fromkeys(("nice", "ionice", "stdbuf"), ("-n -c -o -e", 0)),
    **dict.fromkeys(("nyc", "c8"), ("-r --reporter", 0)),
    "env": ("-u -C --unset --chdir", 0),
    "time": ("-f -o", 0),
    "xargs": ("-n -P -I -L -d", 0),
    "wsl": ("-d -u --distribution --user --cd", 0),
    "xvfb-run": ("-s -n --server-args", 0),
    "kubectl exec": ("-n -c --namespace", 1),
    **dict.fromkeys(("dotenv", "dotenvx run", "pipx run"), ("-e -f --spec", 0)),
    **dict.fromkeys(("direnv exec", "rustup run"), ("", 1)),
    "coverage run": ("--source --rcfile --omit --include", 0),
}
INTERPRETERS = {"python": "-W -X", "py": "", "pypy": "", "php": "-d", "node": "-r --import"}
INTERPRETERS |= {"ruby": "-I -r", "perl": "-I"}
_SSH = "-b -c -D -E -F -i -J -L -l -o -p -R"
SHELLS = ("sh", "bash", "zsh", "dash", "fish", "pwsh", "powershell", "cmd")
_SUFFIXES = (".exe", ".cmd", ".bat", ".phar", ".js", ".mjs")


def program_name(word: str) -> str:
    """`.venv\\Scripts\\Python3.12.exe` is `python`."""
    name = base_name(word).lower().partition("@")[0]
    name = name.rpartition(".")[0] if name.endswith(_SUFFIXES) else name
    family = name.rstrip("0123456789.-")
    return family if family in ("python", "pypy", "php", "pytest", "pip") else name


def from_first_operand(words: list[str], valued: str) -> list[str]:
    """Drop leading options. Those named in `valued` take the next word along."""
    at, takes_value = 0, valued.split()
    while at < len(words) and words[at].startswith(("-", "+")):
        at += 2 if words[at] in takes_value else 1
    return words[at:]


def without_assignments(words: list[str]) -> list[str]:
    return list(dropwhile(lambda word: "=" in word and word.split("=")[0].isidentifier(), words))


def unwrap(words: list[str]) -> list[str]:
    """The words from the innermost program on."""
    for _ in range(16):
        words = without_assignments(words)
        if not words or not (inner := _wrapped(program_name(words[0]), words[1:])):
            break
        words = inner
    return words


def script_in(name: str, arguments: list[str], document: str) -> str:
    """The command line that a shell was handed to run, if that is what this program is."""
    if name == "eval":
        return " ".join(arguments)
    if name == "ssh":
        return " ".join(from_first_operand(from_first_operand(arguments, _SSH)[1:], _SSH))
    if name == "nix-shell" and "--run" in arguments[:-1]:
        return arguments[arguments.index("--run") + 1]
    if name not in SHELLS:
        return ""
    for at, word in enumerate(arguments):
        rest = arguments[at + 1 :]
        if word.lower() in ("/c", "-command"):
            return " ".join(rest)
        if word[:1] == "-" and word[1:].isalpha() and word.endswith("c") and rest:
            return f"set {' '.join(arguments[:at])} {word}\n{rest[0]}"
    return "" if from_first_operand(arguments, "") else document


def _wrapped(name: str, rest: list[str]) -> list[str]:
    if name == "command" and rest[:1] in (["-v"], ["-V"]):
        return []
    if name == "find" and "-exec" in rest and rest[-1] == "+":
        return rest[rest.index("-exec") + 1 : -1]
    if name.startswith("$") and rest[:1] == ["-m"]:
        return rest[1:]  # Python, by way of a variable.
    if name in INTERPRETERS or name in SHELLS:
        return _interpreted(name, rest)
    for _ in range(3):
        if name in WRAPPERS and f"{name} {''.join(rest[:1])}" not in WRAPPERS:
            valued, own_operands = WRAPPERS[name]
            inner = from_first_operand(from_first_operand(rest, valued)[own_operands:], "")
            if name in TASK_RUNNERS and inner and inner[0].startswith("test"):
                return ["task", *inner]  # A task of the project's, not the program `test`.
            return inner
        rest = from_first_operand(rest, f"{_NODE} {_UV} {_DOCKER}")
        if not rest:
            break
        name, rest = f"{name} {rest[0]}", rest[1:]
    return []


def _interpreted(name: str, rest: list[str]) -> list[str]:
    """The module or script that an interpreter runs. Code given in place has no name."""
    inner = from_first_operand(rest, INTERPRETERS.get(name, "-o"))
    options = rest[: len(rest) - len(inner)]
    if any(word in ("--test", "-n", "--check", "-l") for word in options):
        return []
    if name in SHELLS:
        return inner if inner and inner[0].endswith((".sh", ".ps1", "gradlew", "mvnw")) else []
    return [] if "-" in options or any(word in ("-c", "-e", "-p") for word in options) else inner
