"""The commands that write stories: demo and recap."""

from contextlib import closing
from typing import Any

import click
from click.core import ParameterSource

from perspective_nlg.cli import options
from perspective_nlg.cli.console import Console, Status, reporting
from perspective_nlg.publishing import text
from perspective_nlg.publishing.formats import FORMATS, with_tables

_format = options.formats(FORMATS, "json and ninjs give one story a line.")
_box = click.option("--box", is_flag=True, help="Add the full box score to the line score.")


@click.command()
@options.request
@_format
@_box
@options.library
def demo(format: str, box: bool, **asked: Any) -> None:
    """Recap the bundled game three ways, or the sample of another --domain."""
    with reporting() as console:
        from perspective_nlg.api.domains import DomainKey, sample_of

        sample = sample_of(DomainKey.of(asked["domain"], asked["library"]))
        _publish(console, sample, format, box, _arguments(**asked))


@click.command()
@options.games_or_store
@options.where
@options.request
@options.retelling
@_format
@_box
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(file_okay=False),
    help="Write a file a story in this folder, named GAME-PERSPECTIVE.",
)
@click.option(
    "--resume",
    is_flag=True,
    help="Skip the games whose files in --out were made from the same data, options and library.",
)
@options.jobs
@options.library
def recap(format: str, box: bool, out: str | None, resume: bool, **asked: Any) -> None:
    """Write the stories of each game.

    --article, --pin, --drop and --note need exactly one game.
    """
    if out == "":
        raise click.BadParameter("the folder's name is empty", param_hint="--out")
    if resume and out is None:
        raise click.UsageError("--resume needs --out DIR")
    with reporting() as console, options.warned(console):
        source = options.source_of(asked)
        if out is None:
            _publish(console, source, format, box, _arguments(**asked))
        else:
            _save(console, source, out, _arguments(format=format, box=box, resume=resume, **asked))


def _arguments(
    article: str | None = None, order: str | None = None, same_wording: bool = False, **asked: Any
) -> dict[str, Any]:
    """The options, as the API takes them."""
    from perspective_nlg.api.recaps import Article

    request = options.request_of(asked)
    limited = click.get_current_context().get_parameter_source("length") is not ParameterSource.DEFAULT
    return {"request": request, "article": Article.of(article, order, same_wording, limited), **asked}


def _publish(console: Console, source: Any, format: str, box: bool, arguments: dict[str, Any]) -> None:
    from perspective_nlg import recap_batch
    from perspective_nlg.api.inputs import successes

    with closing(recap_batch(source, **arguments)) as outcomes:
        stories = console.counted(console.until_interrupted(successes(outcomes, console.fail)), "stories")
        shown = (with_tables(story, box) for story in stories)
        console.write(
            text.document(shown, console.width) if format == "text" else FORMATS[format].document(shown)
        )


def _save(console: Console, source: Any, out: str, arguments: dict[str, Any]) -> None:
    from perspective_nlg import Saved, save_recaps

    saved, show = Saved(), console.meter()

    def progress(so_far: Saved) -> None:
        nonlocal saved
        saved = so_far
        skipped = f"games skipped: {saved.skipped:,}, " if saved.skipped else ""
        show(saved.files, f"{skipped}stories: {saved.files:,}")

    try:
        save_recaps(source, out, on_error=console.fail, progress=progress, **arguments)
    except KeyboardInterrupt:
        console.status = Status.INTERRUPTED
    console.wrote(saved.files, "file", out)
    if arguments["resume"]:
        console.say(f"Skipped {saved.skipped:,} game{'s' * (saved.skipped != 1)} already done.")
