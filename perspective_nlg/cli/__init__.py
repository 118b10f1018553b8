"""The `pnlg` command. Each command imports the API as it runs, so that help and usage errors are quick."""

import atexit
import gc
import os

import click

from perspective_nlg.cli.align import align
from perspective_nlg.cli.box import box
from perspective_nlg.cli.check import check
from perspective_nlg.cli.explain import explain
from perspective_nlg.cli.export import export
from perspective_nlg.cli.fetch import fetch
from perspective_nlg.cli.load import load
from perspective_nlg.cli.new import new
from perspective_nlg.cli.news import news
from perspective_nlg.cli.plays import plays
from perspective_nlg.cli.query import query
from perspective_nlg.cli.serve import serve
from perspective_nlg.cli.stories import demo, recap
from perspective_nlg.cli.train import train


@click.group(
    "pnlg",
    commands=[
        demo,
        recap,
        explain,
        plays,
        box,
        query,
        load,
        serve,
        export,
        fetch,
        align,
        train,
        new,
        check,
        news,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="perspective-nlg", message="%(package)s %(version)s")
def main() -> None:
    """One game, many stories: recaps from play-by-play, for either side or neither.

    PATH is a file, a folder, a zip or - for standard input, in any supported format. Results go to
    standard output; progress and warnings go to standard error.

    The exit status is 0 on success, 1 if any input failed (the rest is still written), 2 for wrong usage,
    130 after Ctrl-C and 141 if the output was closed early.
    """
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads would spin while SciPy loads.
    gc.set_threshold(50_000)  # At Python's default, collection takes a tenth of a batch's time.
    atexit.register(gc.freeze)  # Nor need it sweep up a process that is ending.
