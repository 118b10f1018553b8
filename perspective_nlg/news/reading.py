"""Articles from JSON Lines, text files and saved RSS or Atom feeds. Nothing is fetched."""

import calendar
import datetime
import email.utils
import html
import io
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path, PurePath
from typing import Any

import msgspec

from perspective_nlg import sources
from perspective_nlg.errors import InputError
from perspective_nlg.news.article import Article
from perspective_nlg.news.extra import needs_extra

_BLOCK = re.compile(r"</?(?:p|div|br|li|h[1-6]|blockquote|tr|figcaption)\b[^<>]*>")
_EPOCH = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
_TAG = re.compile(r"<[^<>]*>")


class _Row(msgspec.Struct):
    id: str | int | None = None
    text: str | None = None
    title: str | None = None
    date: str | None = None
    publisher: str | None = None
    country: str | None = None
    lang: str | None = None
    story: str | int | None = None


def read_articles(paths: Iterable[str | os.PathLike[str]]) -> Iterator[Article | InputError]:
    """Every date has a zone: UTC, if none was given. A story holds no id twice."""
    seen: dict[tuple[str, str], Article] = {}
    for one in (one for path in paths for one in _under(Path(path))):
        if isinstance(one, InputError) or (earlier := seen.setdefault((one.story, one.id), one)) is one:
            yield one
        elif (earlier.title, earlier.text) != (one.title, one.text):
            cause = f"the id {one.id} is taken by another article, in {earlier.source}"
            yield InputError(cause + f":{earlier.line}" * bool(earlier.line), one.source, one.line)


def _under(path: Path) -> Iterator[Article | InputError]:
    documents = list(sources.documents(path))
    if not documents:
        yield InputError("there is no file in it", sources.name_of(path))
    for document in documents:
        try:
            yield from [document] if isinstance(document, InputError) else _in(document)
        except InputError as error:
            yield error


def _in(document: sources.Document) -> Iterable[Article | InputError]:
    text, name = document.read(), document.name
    suffix, opening = PurePath(name).suffix.lower(), text.lstrip()[:1]
    if not opening:
        raise InputError("the file is empty", name)
    if "\0" in text:
        raise InputError("this is not UTF-8 text; save the file as UTF-8", name)
    if opening == "{" or suffix in (".jsonl", ".ndjson", ".json"):
        return (_row(line, name, at) for at, line in enumerate(text.split("\n"), 1) if line.strip())
    sources.require_utf8(text, name)
    if opening == "<":
        return _entries(text.strip(), name)
    if suffix in (".csv", ".tsv"):
        raise InputError("a table is not read; give JSON Lines, text files, or an RSS or Atom feed", name)
    return [Article(name, text.strip(), source=name, line=1)]


def _row(line: str, source: str, number: int) -> Article | InputError:
    try:
        sources.require_utf8(line, source, number)
        sources.require_shallow(line, source, number)
        fields = msgspec.json.decode(line, type=dict[str, Any])
        row = msgspec.convert({key.strip().lower(): value for key, value in fields.items()}, _Row)
        given = {
            key: str(value).strip() for key, value in msgspec.structs.asdict(row).items() if value is not None
        }
        if not (given.get("text") or given.get("title")):
            raise ValueError("an article needs a text or a title")
        date = _date(given.pop("date", ""))
    except InputError as error:
        return error
    except msgspec.DecodeError as error:
        return InputError(f"each line must be one article, as a JSON object: {error}", source, number)
    except ValueError as error:
        return InputError(str(error), source, number)
    name, text = given.pop("id", "") or f"{source}:{number}", given.pop("text", "")
    lang = given.pop("lang", "").lower() or "en"
    return Article(name, text, date=date, lang=lang, source=source, line=number, **given)


def _date(text: str) -> datetime.datetime | None:
    if not text:
        return None
    for parse in (datetime.datetime.fromisoformat, email.utils.parsedate_to_datetime):
        try:
            date = parse(re.sub(r"^(\d{4})/(\d\d)/", r"\1-\2-", text))
        except (ValueError, OverflowError):
            continue
        return date if date.tzinfo else date.replace(tzinfo=datetime.UTC)
    raise ValueError(f"a date is written as 2024-03-31 or 2024-03-31T18:30:00Z, not {text[:40]!r}")


def _entries(text: str, source: str) -> Iterator[Article | InputError]:
    with needs_extra():
        import feedparser  # type: ignore[import-untyped, unused-ignore]

    # Given a string, feedparser would take it for an address.
    headers = {"content-type": "application/xml; charset=utf-8"}
    parsed = feedparser.parse(io.BytesIO(text.encode()), response_headers=headers)
    if not parsed.get("version"):
        raise InputError("this is neither an RSS nor an Atom feed", source)
    if parsed.bozo and not text.endswith(("rss>", "feed>", "RDF>")):
        yield InputError("the feed is cut short", source, text.count("\n") + 1)
    elif not parsed.entries:
        yield InputError("the feed has no entry", source)
    feed = Article("", "", publisher=_plain(parsed.feed.get("title_detail")), source=source)
    for number, entry in enumerate(parsed.entries, 1):
        body = max(map(_plain, [entry.get("summary_detail"), *entry.get("content", ())]), key=len)
        when = entry.get("published_parsed") or dict(entry).get("updated_parsed")
        article = replace(
            feed,
            id=entry.get("id") or entry.get("link") or f"{source}#{number}",
            text=body,
            title=_plain(entry.get("title_detail")),
            date=_EPOCH + datetime.timedelta(seconds=calendar.timegm(when)) if when else None,
            publisher=entry.get("source", {}).get("title") or feed.publisher,
            lang=(parsed.feed.get("language") or "en").lower(),
        )
        yield article if body or article.title else InputError(f"entry {number} has no text or title", source)


def _plain(detail: Any) -> str:
    """The paragraphs of an element, whose markup feedparser has already cleaned."""
    if not detail:
        return ""
    if "html" not in detail["type"]:
        return str(detail["value"]).strip()
    blocks = (html.unescape(_TAG.sub("", block)).split() for block in _BLOCK.split(detail["value"]))
    return "\n\n".join(" ".join(block) for block in blocks if block)
