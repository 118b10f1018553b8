"""Where the built-in library and the cache are, and where a library may reach."""

import itertools
import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent

#: The folder that holds domain/, ontology/, planner/ and grammar/: inside a wheel, or the checkout.
BUILTIN = _PACKAGE / "builtin" if (_PACKAGE / "builtin").is_dir() else _PACKAGE.parent


def cache_folder() -> Path:
    return Path(os.environ.get("PNLG_CACHE") or platformdirs.user_cache_path("perspective-nlg"))


def stays_inside(path: Path, folder: Path) -> bool:
    """Whether the path and all below it are in the folder, wherever their links lead."""
    everything = itertools.chain([path], path.rglob("*"))
    return all(Path(os.path.realpath(one)).is_relative_to(folder) for one in everything)
