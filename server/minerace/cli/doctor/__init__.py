"""`minerace doctor`: checks a deployment from outside, and says what to change."""

import textwrap

import click

from minerace.cli.doctor.checks import CHECKS
from minerace.cli.doctor.findings import Finding, Verdict
from minerace.cli.doctor.visitor import NoAnswer, Visitor
from minerace.cli.remote import locate, password_option
from minerace_client.terminal.text import plain

_COLOURS = {Verdict.OK: "green", Verdict.WARN: "yellow", Verdict.FAIL: "red"}


@click.command()
@click.argument("url")
@password_option
@click.option("--proxy-login", metavar="USER:PASSWORD", help="For a proxy that asks for a login of its own.")
@click.option(
    "--proxy-cookie", metavar="NAME=VALUE", help="For a sign-on proxy: a signed-in browser's cookie."
)
def doctor(url: str, password: str | None, proxy_login: str | None, proxy_cookie: str | None) -> None:
    """Check a server from outside, and say what to change.

    URL is the address that players use. Nothing is stored on the server. The status is 1 if a check fails.
    """
    cookie = proxy_cookie and proxy_cookie.strip()
    if cookie and not ("=" in cookie and cookie.isascii() and cookie.isprintable()):
        raise click.ClickException(
            "--proxy-cookie takes NAME=VALUE, as the browser's developer tools show it."
        )
    visitor = Visitor(locate(url), password, proxy_login, cookie)
    failed = False
    for name, check in CHECKS.items():
        try:
            finding = check(visitor)
        except NoAnswer as error:
            finding = error.finding
        _show(name, finding)
        failed |= finding.verdict is Verdict.FAIL
        if finding.final:
            click.echo("The other checks depend on this one. Run this again once it passes.")
            break
    raise SystemExit(int(failed))


def _show(name: str, finding: Finding) -> None:
    verdict = click.style(f"{finding.verdict.value:<5}", fg=_COLOURS[finding.verdict])
    click.echo(f"{verdict} {name:<18} {plain(finding.text)}")
    for line in finding.advice.splitlines():
        click.echo(textwrap.indent(plain(line), " " * 8))
