"""A whole scenario back to data: variables filled in, shared steps in place, secrets by name."""

from dataclasses import asdict
from typing import Any, assert_never

from surefoot.checks.state.command import CommandCheck
from surefoot.checks.state.content import ContentCheck
from surefoot.checks.state.download import DownloadCheck
from surefoot.checks.state.file import FileCheck
from surefoot.checks.state.function import FunctionCheck
from surefoot.checks.state.http import HttpCheck
from surefoot.checks.state.page import PageCheck
from surefoot.checks.state.reload import ReloadCheck
from surefoot.checks.state.sql import SqlCheck
from surefoot.core.actions import DEFAULT_WITHIN
from surefoot.core.browser_settings import BrowserSettings
from surefoot.core.checks import StateCheck
from surefoot.core.interception import Mock
from surefoot.core.rules import Always, Eventually, Never, Rule
from surefoot.core.scenario import DEFAULT_VIEWPORT, AppServer, Scenario
from surefoot.core.setup import SetupEntry, SetupRequest
from surefoot.core.urls import hide_password
from surefoot.core.variables import edit_start
from surefoot.scenarios.writer import Writer, duration_text


def scenario_data(scenario: Scenario) -> dict[str, Any]:
    writer = Writer(scenario.secrets, scenario.folder)
    size, auth, device = scenario.viewport, scenario.auth, scenario.browser_settings.device
    data = _present(
        name=writer.value(scenario.name),
        url=scenario.url and _url(scenario.url, writer),
        app=writer.value(scenario.app),
        display=scenario.display,
        secrets=list(scenario.secrets.values),
        viewport=size != (device.viewport if device else DEFAULT_VIEWPORT)
        and f"{size.width}x{size.height}",
        scale=scenario.scale != (device.scale if device else 1) and scenario.scale,
        **_browser_settings(scenario.browser_settings, writer),
        headers=writer.value(scenario.headers),
        mocks=[_mock(mock, writer) for mock in scenario.mocks],
        auth=auth and writer.value({"user": auth.user, "password": auth.password}),
        popups=writer.value(scenario.popups),
        ignore_requests=writer.value(scenario.ignore_requests),
        allowed_origins=writer.value(scenario.allowed_origins),
        tags=writer.value(scenario.tags),
        serve=scenario.serve and _serve(scenario.serve, writer),
        sign_in_from=scenario.sign_in_from and writer.path(scenario.sign_in_from),
        users={name: {"sign_in_from": writer.path(it)} for name, it in scenario.users.items()},
        save_sign_in=scenario.save_sign_in and writer.path(scenario.save_sign_in),
        safe_to_rerun=scenario.safe_to_rerun,
        setup=[_setup_entry(entry, writer) for entry in scenario.setup],
        teardown=[_setup_entry(entry, writer) for entry in scenario.teardown],
    )
    data["steps"] = writer.steps(scenario.steps)
    data["verify"] = [check_data(check, writer) for check in scenario.verify]
    return data | _present(rules=[_rule(rule, writer) for rule in scenario.rules])


def check_data(check: StateCheck[Any], writer: Writer) -> dict[str, Any]:
    within = check.within != DEFAULT_WITHIN and duration_text(check.within)
    return _source(check, writer) | _present(within=within, must_change=check.must_change)


def _source(check: StateCheck[Any], writer: Writer) -> dict[str, Any]:
    match check:
        case HttpCheck():
            options = _present(headers=writer.value(check.headers), status=check.status)
            return {"http": _url(check.url, writer), **options, **_content(check, writer)}
        case SqlCheck():
            return {
                "sql": writer.text(check.query),
                "database": _url(check.database, writer),
                **_present(params=writer.value(check.params)),
                "rows": writer.value(check.rows),
            }
        case FileCheck():
            return {"file": writer.path(check.path), **_content(check, writer)}
        case DownloadCheck():
            return {"download": writer.text(check.pattern), **_content(check, writer)}
        case CommandCheck():
            return {"command": writer.value(check.argv), **_content(check, writer)}
        case ReloadCheck():
            url = check.url and _url(check.url, writer)
            return _present(reload=writer.condition(check.condition), url=url)
        case PageCheck():
            return {"page": writer.condition(check.condition)}
        case FunctionCheck():
            return {"function": check.function}
    return {"check": check.describe()}


def _content(check: ContentCheck[Any], writer: Writer) -> dict[str, Any]:
    data = _present(contains=writer.value(check.contains))
    if shape := check.json:
        data["json"] = writer.value(shape.value)
        data |= _present(nothing_else=shape.nothing_else, ignore=writer.value(shape.ignore))
    return data


def _rule(rule: Rule, writer: Writer) -> dict[str, Any]:
    condition = writer.condition(rule.condition)
    match rule:
        case Never():
            return {"never": condition}
        case Always():
            return {"always": condition}
        case Eventually(after=after, within=within):
            return _present(after=after, eventually=condition, within=duration_text(within))
        case _:
            assert_never(rule)


def _browser_settings(settings: BrowserSettings, writer: Writer) -> dict[str, Any]:
    proxy, place = settings.proxy, settings.geolocation
    return settings.described() | {
        "permissions": list(settings.permissions),
        "geolocation": place and {"latitude": place[0], "longitude": place[1]},
        "proxy": proxy and writer.value(_present(**asdict(proxy))),
        "ignore_https_errors": settings.ignore_https_errors,
    }


def _mock(mock: Mock, writer: Writer) -> dict[str, Any]:
    return (
        writer.condition(mock.request)
        | _message(mock, writer)
        | _present(
            status=mock.status,
            abort=mock.abort,
            delay=mock.delay and duration_text(mock.delay),
            times=mock.times,
            keep_on_reload=mock.keep_on_reload,
        )
    )


def _setup_entry(entry: SetupEntry, writer: Writer) -> Any:
    if not isinstance(entry, SetupRequest):
        return writer.value(entry)
    return (
        {"request": f"{entry.method} {_url(entry.url, writer)}"}
        | _message(entry, writer)
        | _present(
            form=writer.value(entry.form),
            status=list(entry.status),
            read={name: {part.kind: part.name} for name, part in entry.read.items()},
            within=duration_text(entry.within),
        )
    )


def _message(message: Mock | SetupRequest, writer: Writer) -> dict[str, Any]:
    data = _present(headers=writer.value(message.headers), body=writer.text(message.body))
    return data | ({"json": writer.value(message.json[0])} if message.json else {})


def _serve(server: AppServer, writer: Writer) -> dict[str, Any]:
    command, within = writer.value(server.argv), duration_text(server.within)
    return _present(command=command, port=server.port, within=within, reuse=server.reuse)


def _url(url: str, writer: Writer) -> str:
    return writer.text(edit_start(url, hide_password))


def _present(**data: Any) -> dict[str, Any]:
    return {key: value for key, value in data.items() if value}
