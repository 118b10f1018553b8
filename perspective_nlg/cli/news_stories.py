"""pnlg news stories"""

import json
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from perspective_nlg.cli import options
from perspective_nlg.cli.console import reporting
from perspective_nlg.errors import UsageError
from perspective_nlg.publishing.layout import printable

if TYPE_CHECKING:
    from perspective_nlg.news.article import Article
    from perspective_nlg.news.detection import Assignment, Match

_HEADLINE = 80


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True)
@click.option("--first", is_flag=True, help="Show only the first article of each story.")
@click.option(
    "--track", metavar="ID", multiple=True, help="Show the articles on this example's story. Repeatable."
)
@click.option("--link", metavar="ID ID", nargs=2, help="Say whether two articles are on the same story.")
@options.formats(["text", "json"], "With json, a line an article.")
@options.overlays
def stories(
    paths: tuple[str, ...],
    first: bool,
    track: tuple[str, ...],
    link: tuple[str, str] | None,
    format: str,
    library: tuple[str, ...],
) -> None:
    """Group articles, in English or Chinese, by the event that they report.

    FILE is JSON Lines, a folder of text files, a saved RSS or Atom feed, or - for standard input.
    """
    with reporting() as console:
        if first + bool(track) + bool(link) > 1:
            raise UsageError("give only one of --first, --track and --link")
        from perspective_nlg.api import news_stories as api

        articles = api.news_articles(paths, on_error=console.fail)
        if not articles:
            return
        shown: list[Assignment | Match]
        if link:
            match = api.link_articles(articles, *link, library=library)
            verdict = "The same story" if match.same else "Different stories"
            shown, lines = [match], [f"{verdict} (similarity {match.similarity:.2f})."]
        elif track:
            matches = zip(api.track_story(articles, track, library=library), articles, strict=True)
            kept = [(match, article) for match, article in matches if match.same]
            shown = [match for match, _ in kept]
            lines = [f"{match.similarity:.2f}  {_line(article)}" for match, article in kept]
        else:
            found = zip(api.news_stories(articles, library=library), articles, strict=True)
            told = [(one, article) for one, article in found if one.first or not first]
            shown = [one for one, _ in told]
            lines = [_line(article) for _, article in told] if first else list(_grouped(told))
        if format == "json":
            console.write(json.dumps(asdict(one)) + "\n" for one in shown)
        else:
            console.write(printable(line) + "\n" for line in lines)


def _grouped(told: "list[tuple[Assignment, Article]]") -> Iterator[str]:
    members = defaultdict(list)
    for one, article in sorted(told, key=lambda pair: (not pair[0].first, pair[1].day)):
        members[one.story].append(article)
    for story in sorted(members, key=lambda name: (len(name), name)):
        yield f"{story}: {len(members[story]):,} article{'s' * (len(members[story]) != 1)}"
        yield from (f"  {_line(article)}" for article in members[story])


def _line(article: "Article") -> str:
    opening = " ".join((article.title or article.text).split())
    headline = (
        opening if len(opening) <= _HEADLINE else textwrap.wrap(opening[: 2 * _HEADLINE], _HEADLINE)[0] + "…"
    )
    return "  ".join(filter(None, (article.day, headline, article.publisher, f"[{article.id}]")))
