"""`tracemedic learn`: what the bot quotes from."""

import typer

from adapters.cli.lazy import lazy_group

COMMANDS = {
    "threads": "learn_files:threads_command",
    "docs": "learn_files:docs_command",
    "github": "learn_remote:github_command",
    "discourse": "learn_remote:discourse_command",
    "repo": "learn_repo:repo_command",
    "list": "learn_sources:list_command",
    "forget": "learn_sources:forget_command",
}
app = typer.Typer(cls=lazy_group(COMMANDS), no_args_is_help=True)


@app.callback()
def options() -> None:
    """Learn a community's threads and docs, which the bot quotes, and a project's release history."""
