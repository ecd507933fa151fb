"""The commands that only look. Each imports the art only if it draws."""

from tama.app import App
from tama.cli import console
from tama.cli.command import Args, command
from tama.view.layout import heading, lay_out
from tama.view.pages import pages


@command("stats", "Care, work, what it is growing into and why.")
def stats(args: Args) -> None:
    app, columns = App(), min(64, console.columns())
    for page in pages(app.look(), app.present(), app.library, app.log(), columns, plain=args.plain):
        console.show(
            [*lay_out([heading(page.title, columns)], columns, plain=args.plain), *page.rows, []]
        )
