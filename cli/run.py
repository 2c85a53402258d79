"""`concuerda run`."""

import sys
from pathlib import Path
from typing import Annotated

import typer


def run(
    context: typer.Context,
    config: Annotated[
        str | None, typer.Argument(help="A YAML configuration; by default the packaged sample.")
    ] = None,
    out: Annotated[str | None, typer.Option(help="The run folder; by default runs/NAME.")] = None,
    until: Annotated[
        str,
        typer.Option(help="Stop after prepare, align, extract, rewrite, encode, train or export."),
    ] = "evaluate",
) -> None:
    """Go from parallel corpora to a scored model. Other options are passed to Beam."""
    from ..workflow.config import SAMPLE, load

    beam = list(context.args)
    if config and config.startswith("-"):  # With no CONFIG, Beam's first option lands here.
        beam.insert(0, config)
        config = None
    settings = load(config or SAMPLE)

    from ..workflow.run import run as run_stages

    out = out or str(Path("runs", Path(config).stem if config else "sample"))
    done = run_stages(settings, out, until, beam)
    if until == "evaluate":
        print(Path(done.path("evaluate", "summary.txt")).read_text(encoding="utf-8"), end="")
    print(f"The results are in {done.out}", file=sys.stderr)
