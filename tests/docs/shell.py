"""Runs the manual's commands in this process. Those that install or measure are only looked up."""

import json
import re
import shlex
import tomllib
from pathlib import Path

from click.testing import CliRunner

from perspective_nlg.cli import main
from perspective_nlg.paths import BUILTIN
from tests.workbench.serving import client_of


def run(line: str, status: int = 0) -> str:
    """What a terminal would show. Of the shell, this knows `$(...)`, `> FILE`, `NAME=value` and comments."""
    line = re.sub(r"\$\((.*?)\)", lambda inner: run(inner[1]).strip(), line)
    words = shlex.split(re.sub(r"^\w+=\S+ ", "", line), comments=True)
    assert not {"|", "&&", ";", "<"} & set(words), "give each command a line of its own"
    match words:
        case ["pnlg", *arguments, ">", file]:
            Path(file).write_text(_pnlg(arguments, status).stdout, "utf-8")
        case ["pnlg", *arguments]:
            return _pnlg(arguments, status).output
        case ["curl", address, "--json", body]:
            _post(address, json=json.loads(body))
        case ["curl", address, "--data-binary", file]:
            _post(address, content=Path(file.removeprefix("@")).read_bytes())
        case ["make", target]:
            assert f"\n{target}:" in (BUILTIN / "Makefile").read_text("utf-8")
        case ["pip", "install", wanted] if wanted.startswith("."):
            project = tomllib.loads((BUILTIN / "pyproject.toml").read_text("utf-8"))["project"]
            assert set(re.findall(r"\w+", wanted)) <= set(project["optional-dependencies"])
        case ["python", "-m", module, *arguments]:
            _benchmark(BUILTIN / module.replace(".", "/"), arguments)
        case ["python", script, *arguments]:
            _benchmark(BUILTIN / script, arguments)
        case ["pytest", *_, path]:
            assert (BUILTIN / path).exists()
        case [] | ["python3", "-m", "venv", ".venv"] | [".", ".venv/bin/activate"]:
            pass
        case _:
            raise AssertionError(f"no test knows this command: {line}")
    return ""


def _pnlg(arguments, status):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == status and "Warning" not in result.stderr, result.output
    return result


def _post(address: str, **body) -> None:
    with client_of() as client:
        answer = client.post(address.removeprefix("127.0.0.1:8000"), **body)
    assert answer.is_success and not answer.json()["errors"], answer.text


def _benchmark(path: Path, arguments: list[str]) -> None:
    """The script or package exists, and has each option."""
    files = path.glob("*.py") if path.is_dir() else [path.with_suffix(".py")]
    source = "".join(file.read_text("utf-8") for file in files)
    assert [one for one in arguments if one.startswith("--") and one not in source] == []
