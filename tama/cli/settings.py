"""Settings, and vacation."""

import time

from tama import settings
from tama.app.ledger import Ledger
from tama.base.days import iso
from tama.base.errors import TamaError
from tama.cli import console
from tama.cli.command import Args, Handler, Topic, arg, command
from tama.cli.replies import relay
from tama.content.language import closest_code, languages
from tama.content.theme_files import load_theme
from tama.sim import events
from tama.sim.rules import Nag
from tama.text.safe import clean
from tama.text.spans import Span
from tama.text.words import tr
from tama.view.wording import duration

TOPIC = Topic.SETTINGS

SHORTCUTS = ("mode", "shell", "sound", "nag")
"""Settings that are commands of their own."""
TRAINING = ("goal", "resting_hr", "max_hr")


@command(
    "vacation",
    "Stop hunger and ageing while you are away.",
    arg("switch", nargs="?", type=str.lower, choices=("on", "off")),
    arg("--until", metavar="DATE", help="the day on which you are back, year first"),
    example="tama vacation on --until 2030-08-17",
    daily=True,
)
def vacation(args: Args) -> None:
    from tama.app import when

    if args.until and args.switch == "off":
        raise TamaError(tr("--until goes with on, not with off"))
    until = when.future_day(args.until, time.time()) if args.until else 0
    ledger = args.ledger
    if args.switch or until:
        relay(ledger, ledger.record(events.Vacation(args.switch != "off", until)))
    world = ledger.present()
    if world.vacation_until:
        date = iso(world.vacation_until)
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
        _list(args.ledger)
        return
    key = args.key.lower().replace("-", "_")
    if key not in settings.MEANINGS:
        from tama.content.mistakes import did_you_mean

        hint = did_you_mean(key, list(settings.MEANINGS)) or tr("; see tama config")
        raise TamaError(tr("There is no setting '{key}'", key=args.key) + hint)
    _show_or_set(args.ledger, key, args.value)


def _shortcut(key: str) -> Handler:
    return lambda args: _show_or_set(args.ledger, key, args.value)


for _key in SHORTCUTS:
    _value = arg("value", nargs="?", type=str.lower, choices=settings.choices(_key))
    _example = f"tama {_key} {settings.choices(_key)[1]}"
    command(_key, settings.MEANINGS[_key], _value, example=_example)(_shortcut(_key))


def _show_or_set(ledger: Ledger, key: str, value: str | None) -> None:
    if value is None:
        console.say(settings.shown(ledger.settings, key))
        return
    if key == "theme":
        load_theme(ledger.home, value)
    if key == "language":
        value = _language_code(value, ["auto", *languages(ledger.home)])
    ledger.configure(key, value)
    if key in TRAINING and ledger.world.reading:
        from tama.app import training

        training.refresh(ledger)
    now = settings.shown(ledger.settings, key)
    console.say(_nudging(ledger.rules.screen.nags.get(now)) if key == "nag" else f"{key} = {now}")


def _nudging(nag: Nag | None) -> str:
    if not nag:
        return tr("It will never send you outside, or mention screen debt.")
    after = duration(nag.after_minutes)
    if not nag.repeat_minutes:
        return tr("It will send you outside after {time} at the screen.", time=after)
    return tr(
        "It will send you outside after {time} at the screen, and then every {again}.",
        time=after,
        again=duration(nag.repeat_minutes),
    )


def _language_code(typed: str, known: list[str]) -> str:
    if code := closest_code(typed, known):
        return code
    allowed = ", ".join(known)
    raise TamaError(
        tr("{key} takes {allowed}, not '{text}'", key="language", allowed=allowed, text=typed)
    )


def _list(ledger: Ledger) -> None:
    console.show(
        [
            Span(f"{key:<12}", bold=True),
            Span(f"{clean(settings.shown(ledger.settings, key)):<9} ", "accent"),
            Span(f"{tr(meaning)} "),
            Span(f"({settings.allowed(key)})", "dim"),
        ]
        for key, meaning in settings.MEANINGS.items()
    )
