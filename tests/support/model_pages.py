"""Pages whose controls are at known places, for a scripted model that clicks by coordinate."""

import pytest

from tests.support.chat_api import ChatApi
from tests.support.messages_api import BrowserToolsetApi, MessagesApi, computer, tool

every_api = pytest.mark.parametrize("api", [MessagesApi, BrowserToolsetApi, ChatApi], indirect=True)
"""Plays a test's script through each adapter and toolset."""


def row(number):
    """An attribute that puts an element in a row of its own."""
    place = f"left:100px;top:{number * 60}px;width:200px;height:40px"
    return f'style="position:absolute;box-sizing:border-box;margin:0;{place}"'


def at(number):
    return [200, number * 60 + 20]


def click(number, member="left_click"):
    return computer(member, coordinate=at(number))


def act(**step):
    return tool("act", **step)


def profile(save="Save", name="Name", dark="Dark mode"):
    """Rows: 1 a field, 2 a checkbox, 3 the button that stores both."""
    return f"""
    <input id=who aria-label="{name}" {row(1)}>
    <label {row(2)}><input id=dark type=checkbox> {dark}</label>
    <button {row(3)} onclick="post('/api/save', {{name: who.value, dark: dark.checked}})
        .then(() => note.textContent = 'Saved')">{save}</button>
    <p id=note {row(4)}></p>"""
