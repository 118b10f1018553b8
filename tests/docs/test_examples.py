"""Follows each page from top to bottom, as a reader would. A block that nothing here knows fails the test.

under a file's name   is saved there, for a later command to read
sh                    each line must succeed
console               each line after `$ ` must print what follows it; `...` stands for any lines
python                is run after the page's earlier ones; a `text` block straight after it is its output
any other kind        goes to its reader in snippets.py
"""

import ast
import contextlib
import io
import re
import socket
from pathlib import Path

import click
import msgspec
import pytest

from perspective_nlg import PnlgError
from perspective_nlg.cli import main
from tests.docs import shell, snippets, stand_ins
from tests.docs.pages import PAGES, Block, blocks, name_of

#: The blocks that are not run, by page and opening words. Python is still parsed.
EXEMPT = {
    ("docs/cli.md", "Usage: pnlg"): "generated, and compared by tests/cli/test_reference.py",
    ("docs/architecture.md", "flowchart"): "a diagram",
    ("docs/architecture.md", "from unified_planning"): "run by tests/cli/test_export.py, with its answer",
    ("docs/explanations.md", "SELECT"): "run by tests/explaining/test_formats.py, with their answers",
    ("docs/authoring/operators.md", "nucleus   [optional]"): "a summary of syntax",
    ("docs/batches.md", "import perspective_nlg as pnlg\nfrom distributed"): "see tests/test_cluster.py",
    ("docs/learning.md", "cat recaps/"): "needs the articles that the built-in weights were fitted to",
    (
        "docs/workbench.md",
        "from rdflib",
    ): "needs a live server; tests/workbench/test_sparql.py uses this client",
}


def exemption(page: Path, block: Block):
    return next((one for one in EXEMPT if one[0] == name_of(page) and block.text.startswith(one[1])), None)


def assert_shows(shown: str, printed: str) -> None:
    """Line numbers in the built-in library may differ, since any edit to it moves them."""
    shown, printed = (re.sub(r" +((?:planner|grammar)/\S+):\d+", r" \1", one) for one in (shown, printed))
    pattern = "".join("(?:.*\n)*?" if line == "...\n" else re.escape(line) for line in shown.splitlines(True))
    assert re.fullmatch(pattern, printed), f"the page shows:\n{shown}\nbut this is printed:\n{printed}"


class Reader:
    """Keeps what a page's blocks leave for the next: Python's names and output, and files yet to be used."""

    def __init__(self) -> None:
        self.names = {"__name__": "__main__"}
        self.printed: str | None = None
        self.unused: set[str] = set()

    def follow(self, block: Block) -> None:
        printed, self.printed = self.printed, None
        if block.file:
            self.save(block)
        elif block.kind == "sh":
            for line in block.text.replace("\\\n", "").splitlines():
                self.run(line)
        elif block.kind == "console":
            before, *commands = re.split(r"^\$ ", block.text, flags=re.MULTILINE)
            assert not before, "a console block opens with `$ `"
            for line, shown in (command.split("\n", 1) for command in commands):
                assert_shows(shown, self.run(line, status=int("Error: " in shown)))
        elif block.kind == "python":
            with contextlib.redirect_stdout(io.StringIO()) as output:
                exec(block.text, self.names)
            self.printed = output.getvalue()
        elif block.kind == "text" and printed is not None:
            assert_shows(block.text, printed)
        else:
            snippets.read(block.kind, block.text)

    def save(self, block: Block) -> None:
        path = Path(block.file)
        assert path.exists() == block.appends
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8") as file:
            file.write(block.text)
        self.unused.add(path.parts[0])

    def run(self, line: str, status: int = 0) -> str:
        self.unused -= set(line.split())
        return shell.run(line, status)


@pytest.fixture
def offline_checkout(tmp_path, monkeypatch):
    """`serve` and `fetch` parse their arguments and do no more, and nothing can connect."""
    stand_ins.lay_out(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(main.commands["serve"], "callback", lambda **_: None)
    for name, command in main.commands["fetch"].commands.items():
        monkeypatch.setattr(command, "callback", lambda name=name, **_: click.echo(stand_ins.FETCHED[name]))
    for owner, name in ((socket.socket, "connect"), (socket, "getaddrinfo")):
        monkeypatch.setattr(owner, name, lambda *_, **__: pytest.fail("an example uses the network"))


@pytest.mark.filterwarnings("error::perspective_nlg.UnknownTermWarning", "ignore:.parseString. deprecated")
@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_a_page_works_as_it_is_written(page, offline_checkout):
    reader = Reader()
    for block in blocks(page):
        try:
            if not exemption(page, block):
                reader.follow(block)
            elif block.kind == "python":
                ast.parse(block.text)
        except Exception as error:
            error.add_note(f"in the block at {name_of(page)}:{block.line}")
            raise
    assert not reader.unused, "no later command reads these"


def test_every_exemption_is_needed():
    assert {exemption(page, block) for page in PAGES for block in blocks(page)} - {None} == set(EXEMPT)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("", "pnlg demo\n"),
        ("text", "Output of nothing.\n"),
        ("sh", "wget somewhere\n"),
        ("sh", "pnlg serve --prot 80\n"),
        ("sh", "make nothing\n"),
        ("console", "$ pnlg plays domain/baseball/sample\n...\n 1  top 1, Nobody: out\n...\n"),
        ("plan", "operator broken for\n"),
        ("frames", "frame broken(: words\n"),
        ("toml mapping", '[[part]]\nclas = "Goal"\n'),
        ("toml lexicon", 'regular = ["sprint"]\n'),
        ("toml examples", '[[example]]\ncontain = ["6-4"]\n'),
        ("sparql", "SELECT * { ?play a bb:TriplePlay }\n"),
        ("text playtext", "LSU Bottom of 1st\nMoore,Will danced a jig.\n"),
    ],
)
def test_a_wrong_or_unknown_block_fails(kind, text, offline_checkout):
    with pytest.raises((AssertionError, PnlgError, msgspec.ValidationError)):
        Reader().follow(Block(1, kind, text))
