"""The text files behind a path: the file itself, those in a folder or a zip, or standard input."""

import functools
import io
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from perspective_nlg.errors import InputError

MEGABYTE = 1 << 20
MAX_FILE_BYTES = 64 * MEGABYTE
MAX_UNPACKED_BYTES = 2048 * MEGABYTE
MAX_MEMBERS = 50_000
MAX_NESTING = 100
STANDARD_INPUT = Path("-")

_NEXT_BRACKET = re.compile(r'(?:[^"\[\]{}]++|"(?:[^"\\\n]++|\\.)*+"?)*+(?:([\[{])|[\]}]|\Z)')
_ZIP_OPENINGS = (b"PK\x03\x04", b"PK\x05\x06")
_UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


@dataclass(frozen=True, slots=True, eq=False)
class _Zip:
    content: Path | io.BytesIO


@dataclass(frozen=True, slots=True)
class Document:
    """One file, read afresh when it is needed. Only a pipe's content is `held`, since it comes once."""

    name: str
    path: Path
    member: tuple[_Zip, zipfile.ZipInfo] | None = None
    held: bytes | None = field(default=None, repr=False)

    def read(self) -> str:
        """A byte that is not UTF-8 becomes U+FFFD, for the reader to refuse wherever it matters."""
        try:
            data = self._bytes()
        except _UNREADABLE as error:
            raise InputError(f"cannot be read: {_reason(error)}", self.name) from None
        if len(data) > MAX_FILE_BYTES:
            raise _too_big(self.name)
        return data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")

    def _bytes(self) -> bytes:
        if self.held is not None:
            return self.held
        with _opened(self.member[0]).open(self.member[1]) if self.member else self.path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)


def require_utf8(text: str, source: str, first_line: int = 1) -> None:
    if (at := text.find("\ufffd")) >= 0:
        line = first_line + text.count("\n", 0, at)
        raise InputError("this is not UTF-8 text; save the file as UTF-8", source, line)


def require_shallow(json: str, source: str, first_line: int = 1) -> None:
    """JSON decoders recurse, so this comes before one."""
    depth = 0
    for bracket in _NEXT_BRACKET.finditer(json):
        depth += 1 if bracket[1] else -1
        if depth > MAX_NESTING:
            line = first_line + json.count("\n", 0, bracket.end())
            raise InputError(f"the JSON nests more than {MAX_NESTING} deep", source, line)


def name_of(path: Path) -> str:
    return "standard input" if path == STANDARD_INPUT else str(path)


def documents(path: Path) -> Iterator[Document | InputError]:
    """Every file under a path in order of name, zips opened, hidden files left out."""
    if path == STANDARD_INPUT:
        yield from _open(path, name_of(path))
    elif not path.is_dir():
        yield from _open(path, path.name)
    else:
        for file in sorted(path.absolute().rglob("*")):
            inner = file.relative_to(path.absolute()).as_posix()
            if file.is_file() and not _hidden(inner):
                yield from _open(file, f"{path.resolve().name}/{inner}")


def _open(path: Path, name: str) -> list[Document | InputError]:
    try:
        held = _piped(path)
        if held is not None and len(held) > MAX_FILE_BYTES:
            return [_too_big(name)]
        with path.open("rb") if held is None else io.BytesIO(held) as file:
            if file.read(4) not in _ZIP_OPENINGS:
                return [Document(name, path, held=held)]
        return _members(_Zip(path if held is None else io.BytesIO(held)), path, name)
    except FileNotFoundError:
        return [InputError("no such file or folder", str(path))]
    except _UNREADABLE as error:
        return [InputError(f"cannot be read: {_reason(error)}", name)]


def _piped(path: Path) -> bytes | None:
    """The content of what can be read only once."""
    if path == STANDARD_INPUT:
        return sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
    if path.is_file():
        return None
    with path.open("rb") as pipe:
        return pipe.read(MAX_FILE_BYTES + 1)


def _members(packed: _Zip, path: Path, name: str) -> list[Document | InputError]:
    with zipfile.ZipFile(packed.content) as archive:
        items = archive.infolist()
    if len(items) > MAX_MEMBERS:
        return [InputError(f"the zip holds over the limit of {MAX_MEMBERS:,} files", name)]
    items = [item for item in items if not item.filename.endswith("/") and not _hidden(item.filename)]
    if sum(item.file_size for item in items) > MAX_UNPACKED_BYTES:
        return [InputError(f"the zip unpacks to over the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB", name)]
    return [
        InputError("a zip within a zip is not opened; unpack the outer one", f"{name}/{item.filename}")
        if item.filename.lower().endswith(".zip")
        else Document(f"{name}/{item.filename}", path, (packed, item))
        for item in sorted(items, key=lambda item: item.filename)
    ]


@functools.lru_cache(1)
def _opened(packed: _Zip) -> zipfile.ZipFile:
    """The latest zip stays open, since opening one reads its whole index."""
    return zipfile.ZipFile(packed.content)


def _too_big(name: str) -> InputError:
    return InputError(f"the file is over the limit of {MAX_FILE_BYTES // MEGABYTE} MB", name)


def _hidden(name: str) -> bool:
    return any(part == "__MACOSX" or (part.startswith(".") and part != ".") for part in name.split("/"))


def _reason(error: Exception) -> str:
    if isinstance(error, zipfile.BadZipFile | zlib.error | EOFError):
        return "the zip is damaged or cut short"
    return (isinstance(error, OSError) and error.strerror) or str(error)
