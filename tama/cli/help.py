"""Help, shell completion and the version, all read from the commands' own declarations."""

from tama import settings
from tama.cli import console, main
from tama.cli.command import COMMANDS, Args, Command, Topic, arg, command
from tama.text.spans import Span, cells
from tama.text.words import tr

INDENT, WIDEST = 18, 100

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
    if args.words:
        _explain_each(listed)
    else:
        _overview(listed)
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


def _overview(commands: dict[str, Command]) -> None:
    console.say(tr("tama: a virtual pet that grows up on your coding agent's work.") + "\n")
    _explain_each({name: each for name, each in commands.items() if each.daily})
    console.say("")
    for topic in Topic:
        names = [name for name, each in commands.items() if each.topic == topic and not each.daily]
        for index, line in enumerate(_in_lines(names)):
            _row(Span("" if index else tr(topic.value), bold=True), Span(line, "accent"))
    console.say("\n" + tr("More about one: tama help COMMAND"))


def _explain_each(commands: dict[str, Command]) -> None:
    for name, each in commands.items():
        _row(Span(name, "accent"), Span(tr(each.summary)))


def _row(left: Span, right: Span) -> None:
    console.show([[Span("  "), left, Span(" " * max(1, INDENT - 2 - cells(left.text))), right]])


def _in_lines(names: list[str]) -> list[str]:
    """As many to a line as fit, without breaking a name of two words."""
    room, lines = min(console.columns(), WIDEST) - INDENT, names[:1]
    for name in names[1:]:
        lines[-1] += ","
        if len(lines[-1]) + len(name) + 2 > room:
            lines.append(name)
        else:
            lines[-1] += f" {name}"
    return lines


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
