"""`pnlg serve` on loopback, asked as its pages ask."""

import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx

from benchmarks.processes import PNLG, Cost, cpu_of, timed

#: What the page sends while its form is untouched.
FORM = {"length": "standard", "seed": 0, "focus": None, "audience": "general", "pin": [], "drop": []}


@dataclass(frozen=True, slots=True)
class Server:
    client: httpx.Client
    pid: int

    def timed(self, work: Callable[[], object]) -> Cost:
        """The client's wait, and the CPU time of the server and its workers."""
        return timed(work, lambda: cpu_of(self.pid))

    def ask(self, method: str, path: str, **request: Any) -> Any:
        response = self.client.request(method, path, **request)
        if response.is_error or response.json().get("errors"):
            raise RuntimeError(f"{method} {path} gave {response.status_code}: {response.text[-2000:]}")
        return response.json()

    def upload(self, file: Path, path: str = "/api/games") -> Any:
        return self.ask("POST", path, params={"name": file.name}, content=file.read_bytes())

    def add(self, file: Path) -> list[str]:
        return [game["id"] for game in self.upload(file)["games"]]

    def open(self, game: str) -> Any:
        return self.ask("GET", f"/api/games/{game}")

    def post(self, game: str, what: str, **changes: object) -> Any:
        return self.ask("POST", f"/api/games/{game}/{what}", json=FORM | changes)

    def query(self, sparql: str, games: Sequence[str] = ()) -> Any:
        accept = {"Accept": "application/sparql-results+json"}
        return self.ask("POST", "/sparql", params={"game": games}, data={"query": sparql}, headers=accept)


@contextmanager
def serving(*arguments: str | Path) -> Iterator[Server]:
    """A server that has loaded its library."""
    command = [*PNLG, "serve", "--port", "0", "--no-open", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not (process.stdout and (said := process.stdout.readline())):
                raise RuntimeError(f"pnlg serve ended with status {process.wait()}")
            with httpx.Client(base_url=said.split()[-1], timeout=300, trust_env=False) as client:
                server = Server(client, process.pid)
                server.ask("GET", "/api/library")
                yield server
        finally:
            process.terminate()
