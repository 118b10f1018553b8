"""pnlg align"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from perspective_nlg.cli import options
from perspective_nlg.cli.console import reporting
from perspective_nlg.publishing import jsonl, layout, text

if TYPE_CHECKING:
    from perspective_nlg.baseball.alignment import AlignedSentence
    from perspective_nlg.baseball.alignment.overlap import Overlap
    from perspective_nlg.baseball.game import Game
    from perspective_nlg.baseball.scorecard import ScoredPlay


@click.command()
@click.argument("article")
@options.games
@click.option("--against", metavar="ARTICLE", help="Report the at-bats shared with this other article.")
@options.formats(["text", "json"], "json gives one sentence a line.")
@options.overlays
def align(
    article: str,
    paths: tuple[str, ...],
    against: str | None,
    format: str,
    library: tuple[str, ...],
    **which: Any,
) -> None:
    """Link each sentence of an article to the at-bats that it tells."""
    with reporting() as console:
        from perspective_nlg.api import articles

        for card in articles.the_game(paths, console.fail, **which):
            sentences = articles.align_file(article, card, library)
            if not any(one.plays for one in sentences):
                console.say(f"Warning: {article} tells no play of {card.game.id}")
            if against:
                overlap = articles.overlap(sentences, articles.align_file(against, card, library))
                records = [_overlap_record(overlap)]
                blocks = _overlap_blocks(overlap, article, against, card.game)
            else:
                records = [{"text": one.text, "plays": _records(one.plays)} for one in sentences]
                blocks = _sentence_blocks(sentences, card.game, console.width)
            notices = (text.wrapped(one, console.width) for one in layout.distinct([card.game.notice]))
            console.write(map(jsonl.line, records) if format == "json" else text.spaced([*blocks, *notices]))


def _records(plays: Sequence["ScoredPlay"]) -> list[dict[str, object]]:
    return [{"inning": one.play.inning, "half": one.play.half, "batter": one.play.batter} for one in plays]


def _overlap_record(overlap: "Overlap") -> dict[str, object]:
    parts = {"only_article": overlap.only_first, "only_against": overlap.only_second, "both": overlap.both}
    return {
        name: {"percent": round(overlap.percent(part), 1), "plays": _records(part)}
        for name, part in parts.items()
    }


def _overlap_blocks(overlap: "Overlap", first: str, second: str, game: "Game") -> Iterator[str]:
    titles = (f"Only in {first}", f"Only in {second}", "In both")
    for title, part in zip(titles, (overlap.only_first, overlap.only_second, overlap.both), strict=True):
        yield _block(layout.printable(f"{title}: {len(part)} ({overlap.percent(part):.1f}%)"), part, game)


def _sentence_blocks(
    sentences: Sequence["AlignedSentence"], game: "Game", width: int | None
) -> Iterator[str]:
    return (_block(text.wrapped(one.text, width), one.plays, game) for one in sentences)


def _block(heading: str, plays: Sequence["ScoredPlay"], game: "Game") -> str:
    """Plays are numbered as in `pnlg plays`."""
    names = {person.id: person.name for person in (*game.away.players, *game.home.players)}
    lines = [heading]
    for scored in plays:
        play = scored.play
        result = ", ".join([play.outcome] if play.outcome else play.running).replace("_", " ")
        label = f"{play.half} {play.inning}, {names[play.batter]}: {result}"
        lines.append(layout.printable(f"  {scored.index + 1:>3}  {label}"))
    return "\n".join(lines)
