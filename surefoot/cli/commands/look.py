from typing import Annotated

import typer


def command(
    url: Annotated[str, typer.Argument(metavar="URL", help="The page to look at.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    viewport: Annotated[str | None, typer.Option(metavar="WxH", help="Default: 1280x800.")] = None,
) -> None:
    """List the targets that a page offers, as steps ready to paste."""
    import asyncio

    from surefoot.agent import snapshot
    from surefoot.cli.terminal import printable
    from surefoot.runner.snapshot import look_at
    from surefoot.scenarios.loader import load
    from surefoot.scenarios.writer import template

    # The loader checks the URL and the viewport. It insists on a check, which is never read.
    keys = {"url": template(url), "verify": [{"page": {"url": "/"}}]}
    keys |= {"viewport": viewport} if viewport else {}
    page, status = asyncio.run(look_at(load(keys, steps_optional=True)))
    text = snapshot.as_json(page, status) if as_json else printable(snapshot.as_yaml(page, status))
    typer.echo(text.encode(errors="replace"))
