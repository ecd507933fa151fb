"""Settings, and vacation."""

import time

from tama import settings
from tama.app.app import App
from tama.base.errors import TamaError
from tama.cli import console
from tama.cli.command import Args, Handler, arg, command
from tama.cli.replies import relay
from tama.content.language import closest_code, languages
from tama.content.theme import load_theme
from tama.sim.state import DAY
from tama.text.safe import clean
from tama.text.spans import Span
from tama.text.words import tr

SHORTCUTS = ("mode", "shell", "sound", "nag")
"""Settings that are commands of their own."""
TRAINING = ("goal", "resting_hr", "max_hr")


@command(
    "vacation",
    "Stop hunger and ageing while you are away.",
    arg("switch", nargs="?", type=str.lower, choices=("on", "off")),
    arg("--until", metavar="DATE", help="the day on which you are back, year first"),
    example="tama vacation on --until 2030-08-17",
)
def vacation(args: Args) -> None:
    from tama.app import when

    if args.until and args.switch == "off":
        raise TamaError(tr("--until goes with on, not with off"))
    until = when.future_day(args.until, time.time()) if args.until else 0
    app = App()
    if args.switch or until:
        relay(app, app.act("vacation", on=args.switch != "off", until=until))
    world = app.present()
    if world.vacation_until:
        date = time.strftime("%Y-%m-%d", time.gmtime(world.vacation_until * DAY))
        console.say(tr("On vacation until {date} begins.", date=date))
    elif world.vacation:
        console.say(tr("On vacation until tama vacation off."))
    else:
        console.say(tr("Not on vacation."))


@command(
    "config",
    "List the settings, show one, or change one.",
    arg("key", nargs="?"),
    arg("value", nargs="?"),
    example="tama config speed fast",
)
def config(args: Args) -> None:
    if args.key is None:
        _list(App())
        return
    key = args.key.lower().replace("-", "_")
    if key not in settings.MEANINGS:
        from tama.content.mistakes import did_you_mean

        hint = did_you_mean(key, list(settings.MEANINGS)) or tr("; see tama config")
        raise TamaError(tr("There is no setting '{key}'", key=args.key) + hint)
    _show_or_set(key, args.value)


def _shortcut(key: str) -> Handler:
    return lambda args: _show_or_set(key, args.value)


for _key in SHORTCUTS:
    _value = arg("value", nargs="?", type=str.lower, choices=settings.choices(_key))
    _example = f"tama {_key} {settings.choices(_key)[1]}"
    command(_key, settings.MEANINGS[_key], _value, example=_example)(_shortcut(_key))


def _show_or_set(key: str, value: str | None) -> None:
    app = App()
    if value is None:
        console.say(settings.shown(app.settings, key))
        return
    if key == "theme":
        load_theme(app.home, value)
    if key == "language":
        value = _language_code(value, ["auto", *languages(app.home)])
    app.configure(key, value)
    if key in TRAINING and app.world.reading:
        from tama.app import training

        training.refresh(app)
    console.say(f"{key} = {settings.shown(app.settings, key)}")


def _language_code(typed: str, known: list[str]) -> str:
    if code := closest_code(typed, known):
        return code
    allowed = ", ".join(known)
    raise TamaError(
        tr("{key} takes {allowed}, not '{text}'", key="language", allowed=allowed, text=typed)
    )


def _list(app: App) -> None:
    console.show(
        [
            Span(f"{key:<12}", bold=True),
            Span(f"{clean(settings.shown(app.settings, key)):<9} ", "accent"),
            Span(f"{tr(meaning)} "),
            Span(f"({settings.allowed(key)})", "dim"),
        ]
        for key, meaning in settings.MEANINGS.items()
    )
