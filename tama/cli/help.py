"""Help, shell completion and the version, all read from the commands' own declarations."""

from tama import settings
from tama.cli import console, main
from tama.cli.command import COMMANDS, Args, Command, arg, command
from tama.text.spans import Span
from tama.text.words import later, tr

EXAMPLES = {
    "tama": later("open the device"),
    "tama install": later("connect your coding agents"),
    "tama dock": later("keep the band in view beside your work"),
    "tama help feed": later("more about one command"),
}

# Each script asks `tama completion --after WORD...` what may come next, so it never goes stale.
SCRIPTS = {
    "bash": """_tama() {
  local IFS=$'\\n'
  COMPREPLY=($(compgen -W "$(tama completion --after "${COMP_WORDS[*]:0:COMP_CWORD}")" -- "$2"))
}
complete -o default -F _tama tama""",
    "zsh": """_tama() {
  compadd -- ${(f)"$(tama completion --after "${words[1,CURRENT-1]}")"} || _files
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _tama tama""",
    "fish": """complete -c tama -f -a '(tama completion --after (echo (commandline -opc)))'
complete -c tama -F -n '__fish_seen_subcommand_from import export check preview use card recap'""",
}


@command("help", "List the commands, or explain one.", arg("words", nargs="*", metavar="COMMAND"))
def explain(args: Args) -> int:
    name = " ".join(args.words)
    listed = main.load(args.words[0]) if args.words else _every_command()
    if name in listed or not listed:
        return main.run([*args.words, "--help"])
    if not args.words:
        console.say(tr("tama: a virtual pet that grows up on your coding agent's work.") + "\n")
        _table({example: tr(what) for example, what in EXAMPLES.items()})
        console.say("")
    _table({key: tr(each.summary) for key, each in listed.items()})
    return 0


@command(
    "completion",
    "Print the script that completes tama's commands in a shell.",
    arg("shell", nargs="?", choices=tuple(SCRIPTS), default="bash"),
    arg("--after", metavar="WORDS", help="list what may follow these words"),
    example='eval "$(tama completion bash)"',
)
def completion(args: Args) -> None:
    typed = args.after is not None
    print("\n".join(_what_follows(args.after.split()[1:])) if typed else SCRIPTS[args.shell])


@command("version", "Print the version.")
def version(args: Args) -> None:
    from importlib.metadata import version

    console.say(f"tama {version('tama')}")


def _names() -> list[str]:
    return [name for names in main.MODULES.values() for name in names]


def _every_command() -> dict[str, Command]:
    return {key: each for name in _names() for key, each in main.load(name).items()}


def _table(lines: dict[str, str]) -> None:
    console.show([Span(f"  {left:<16}", "accent"), Span(text)] for left, text in lines.items())


def _what_follows(words: list[str]) -> list[str]:
    if words in ([], ["help"]):
        return _names()
    if words[0] == "config" and len(words) < 3:
        known = words[-1] in settings.MEANINGS
        return list(settings.choices(words[-1]) if known else settings.MEANINGS)
    group = main.load(words[0])
    name = next((name for name in (" ".join(words[:2]), words[0]) if name in group), None)
    if name is None:
        return [key.partition(" ")[2] for key in group]
    following = ["--yes", "--plain", "--help"]
    for flags, options in COMMANDS[name].arguments:
        if words[-1] in flags and "action" not in options:
            return list(options.get("choices", ()))
        following += flags if flags[0].startswith("-") else options.get("choices", ())
    return following
