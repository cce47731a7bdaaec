"""The `upcard` command. Each subcommand imports only what it needs."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from webapp.config import (
    KEY_FILE,
    OLD_KEYS_FILE,
    ConfigError,
    data_folder,
    database_url,
    read_settings,
    require_numpy,
    secret_keys,
)

_SERVE_OPTIONS = (
    click.option("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in."),
    click.option("--port", default=8000, type=click.IntRange(0, 65535), help="0 picks a free one."),
    click.option("--workers", default=1, type=click.IntRange(1, 64), help="Server processes."),
)


def _serve_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(_SERVE_OPTIONS):
        command = option(command)
    return command


@click.group(invoke_without_command=True, context_settings={"show_default": True})
@click.version_option(package_name="upcard")
@_serve_options
@click.pass_context
def main(context: click.Context, /, **options: Any) -> None:
    """Upcard is a card-game site. With no command, it serves the site."""
    if context.invoked_subcommand is None:
        context.invoke(serve, **options)
    context.default_map = {"serve": options}


@main.command()
@_serve_options
def serve(host: str, port: int, workers: int) -> None:
    """Serve the site, and print its address."""
    with suppress(KeyboardInterrupt), _in_one_line():
        require_numpy()
        from webapp import serving

        serving.serve(host, port, workers, click.echo)


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
def verify(file: Path) -> None:
    """Deal and play an exported history.json again, offline."""
    from webapp.history.export_file import DoesNotHold
    from webapp.history.scratch import NoSpace
    from webapp.history.verify import verify_file

    try:
        with file.open("rb") as export:
            report = verify_file(export)
    except OSError as error:
        raise click.ClickException(f"Cannot read {file}: {error.strerror}.") from None
    except (DoesNotHold, NoSpace) as failure:
        raise click.ClickException(str(failure)) from None
    click.echo(f"Blackjack rounds that hold, from commitment to payout: {report.checked:,}.")
    if report.not_yet_checkable:
        click.echo(
            f"Not yet checkable: {report.not_yet_checkable:,}. Their payouts hold, but their shoe "
            "is still live. Retire it on the Fairness page and export again."
        )
    if report.other_games_checked:
        click.echo(f"Rounds of other games that hold: {report.other_games_checked:,}.")
    if report.other_games:
        click.echo(
            f"Rounds of other games, not checked: {report.other_games:,}. "
            "Their play holds, but this export does not have their seeds."
        )
    if report.is_filtered:
        click.echo("This export is filtered, so it has gaps: missing rounds cannot be noticed.")


@main.command()
@click.option("--complete", is_flag=True, help="Make a zip that holds the secret key too.")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path, complete: bool = False) -> None:
    """Copy the SQLite database, even while the site runs."""
    from webapp.identity.keys import keys_to_back_up
    from webapp.store import Store
    from webapp.store.upkeep.backup import back_up

    with _in_one_line(), closing(Store(database_url())) as store:
        back_up(store, file, keys_to_back_up(secret_keys()) if complete else None)
    if complete:
        click.echo(f"Backed up to {file}. Keep it private: it holds the secret key.")
    else:
        click.echo(
            f"Backed up to {file}. Keep the secret key too: cookies open nothing without it. "
            "With --complete, the backup holds it."
        )


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Put a backup into the data folder, while the site is stopped."""
    from webapp.identity.keys import fingerprint
    from webapp.store import Store
    from webapp.store.upkeep import restore as restoring

    with _in_one_line(), closing(Store(database_url())) as store:
        key_files = [data_folder() / name for name in (KEY_FILE, OLD_KEYS_FILE)]
        done = restoring.restore(store, file, key_files)
    click.echo(f"Restored {done.database}{' and its secret key' if done.is_complete else ''}.")
    if done.replaced:
        click.echo(f"What it replaced is kept in {done.replaced}.")
    click.echo(
        "Histories that were deleted since the backup are back, and so are unlinked devices. "
        "At the next start every live shoe is retired, and any round in play is void."
    )
    if done.had_password:
        click.echo("This site had a password. It starts only with UPCARD_PASSWORD set.")
    elif done.had_password is None:
        click.echo("This backup does not say if its site had a password. If so, set it again.")
    with suppress(ConfigError):
        if done.key in (None, *map(fingerprint, secret_keys())):
            return
    if done.is_complete:
        click.echo("UPCARD_SECRET_KEY is another key. Unset it, or no player's cookie will open.")
    else:
        click.echo(
            "This backup's secret key is not here, and no player's cookie opens without it. "
            f"Before you start the site, put it in {key_files[0]} or UPCARD_SECRET_KEY."
        )


@main.command("adopt-key")
def adopt_key() -> None:
    """Tell the database that its old secret key is gone, and this one is meant."""
    from webapp.identity import keys
    from webapp.store import Store
    from webapp.store.engine.migrate import migrate

    with _in_one_line():
        settings = read_settings()
        with closing(Store(settings.database_url)) as store:
            migrate(store)
            keys.adopt_key(store, settings.secret_key)
    click.echo("The key is adopted. If the old one turns up, list it in UPCARD_OLD_SECRET_KEYS.")


@main.command("no-password")
def no_password() -> None:
    """Let a restored site that had a password start without one."""
    from webapp.identity.reopening import note_password
    from webapp.store import Store

    with _in_one_line(), closing(Store(database_url())) as store, store.writing() as db:
        note_password(db, has_password=False)
    click.echo("Without UPCARD_PASSWORD, the site will now start, and be open to everyone.")


@contextmanager
def _in_one_line() -> Iterator[None]:
    from webapp.store import Fault, StoreError, Unavailable

    try:
        yield
    except (Unavailable, Fault) as error:
        raise click.ClickException(f"Cannot use the database: {error}") from None
    except (ConfigError, StoreError) as error:
        raise click.ClickException(str(error)) from None
