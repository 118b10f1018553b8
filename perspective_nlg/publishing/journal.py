"""Remembers what a folder's files were made from, so that a batch can resume.

An entry is believed only while its files hold the very bytes that it was written for. So a journal that is
lost, damaged or out of date, or shared with another run, costs time and never gives a wrong result.
"""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

import msgspec

from perspective_nlg.drafts import whole

NAME = ".pnlg-journal"


class _Entry(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """`origin` is a digest of all that the files were made from, and `seal` of that and the files."""

    origin: str
    names: tuple[str, ...]
    seal: str


class Journal:
    def __init__(self, folder: Path) -> None:
        """Drops the entries that are damaged, or whose files have been written again."""
        self._file = folder / NAME
        latest = {entry.names: entry for entry in self._read()}
        self._entries = {entry.origin: entry for entry in latest.values()}
        if self._file.is_file():
            with suppress(OSError), whole(self._file) as file:
                file.writelines(map(_line, self._entries.values()))

    def holds(self, origin: str) -> bool:
        """Whether all the files that were made from `origin` are there, unchanged."""
        if entry := self._entries.get(origin):
            with suppress(OSError, ValueError):
                contents = {name: self._file.with_name(name).read_bytes() for name in entry.names}
                return entry == _entry(origin, contents)
        return False

    def add(self, origin: str, contents: Mapping[str, bytes]) -> None:
        """`contents` are by the files' names."""
        with suppress(OSError), self._file.open("ab") as file:
            file.write(_line(_entry(origin, contents)))

    def _read(self) -> Iterator[_Entry]:
        with suppress(OSError), self._file.open("rb") as lines:
            for line in lines:
                with suppress(ValueError, msgspec.DecodeError, RecursionError):
                    yield msgspec.json.decode(line, type=_Entry)


def digest(*parts: object) -> str:
    """Of plain values, dataclasses and structs. Unlike a pickle's, it is the same in every process."""
    return hashlib.sha256(msgspec.msgpack.encode(parts, order="deterministic")).hexdigest()[:32]


def _entry(origin: str, contents: Mapping[str, bytes]) -> _Entry:
    return _Entry(origin, tuple(contents), digest(origin, contents))


def _line(entry: _Entry) -> bytes:
    return msgspec.json.encode(entry) + b"\n"
