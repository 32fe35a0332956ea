"""One script for each MiniWoB++ task. A script gets the instruction and a Surefoot session.

It has no other access to the page, and the same script serves both observers.
"""

import re

SCRIPTS = {}
FIELD = {"role": "textbox"}


def plays(*tasks):
    def register(script):
        SCRIPTS.update(dict.fromkeys(tasks, script))
        return script

    return register


def quoted(instruction):
    return re.findall(r'"([^"]*)"', instruction)


def button(name):
    return {"name": name, "role": "button", "nth": 1}


@plays("click-button", "unicode-test")
async def named_button(ui, instruction):
    await ui.click(button(quoted(instruction)[0]))


@plays("click-test")
async def only_button(ui, instruction):
    await ui.click("Click Me!")


@plays("click-test-2")
async def one_of_two(ui, instruction):
    await ui.click(re.search(r"button (\w+)", instruction)[1])


@plays("click-link", "click-tab-2-easy")
async def link(ui, instruction):
    await ui.click({"name": quoted(instruction)[0], "nth": 1})


@plays("click-tab")
async def tab(ui, instruction):
    await ui.click(re.search(r"Tab #\d", instruction)[0])


@plays("click-dialog", "click-dialog-2")
async def dialog(ui, instruction):
    name = quoted(instruction)[0]
    await ui.click({"name": ["Close", "×"]} if name == "x" else name)


@plays("click-checkboxes", "click-checkboxes-transfer", "click-checkboxes-large", "click-option")
async def ticks(ui, instruction):
    names = re.fullmatch(r"Select (.*) and click Submit\.", instruction)[1]
    for name in [] if names == "nothing" else names.split(", "):
        await ui.turn_on(name)
    await ui.click("Submit")


@plays("choose-list")
async def from_list(ui, instruction):
    await ui.select(
        re.search(r"Select (.*) from the list", instruction)[1], from_={"role": "combobox"}
    )
    await ui.click("Submit")


@plays("focus-text", "focus-text-2")
async def focus(ui, instruction):
    rank = re.search(r"\d", instruction)
    await ui.click({**FIELD, "nth": int(rank[0]) if rank else 1})


@plays("enter-text", "enter-text-dynamic", "enter-text-2")
async def text(ui, instruction):
    given = quoted(instruction)[0]
    case = re.search(r"all (upper|lower) case", instruction)
    await ui.type(getattr(given, case[1])() if case else given, into=FIELD)
    await ui.click("Submit")


@plays("enter-password")
async def password_twice(ui, instruction):
    for field in ("Password", "Verify password"):
        await ui.type(quoted(instruction)[0], into=field)
    await ui.click("Submit")


@plays("login-user")
async def sign_in(ui, instruction):
    for field, value in zip(("Username", "Password"), quoted(instruction), strict=True):
        await ui.type(value, into=field)
    await ui.click("Login")


@plays("multi-orderings", "multi-layouts")
async def film_search(ui, instruction):
    wanted = re.fullmatch(r"Search for (.*) movies directed by (.*) from year (\d+)\.", instruction)
    captions = (
        ["Genre", "Movie Genre"],
        ["Director", "Director Name"],
        ["Year", "Released Date", "Release Year"],
    )
    for names, value in zip(captions, wanted.groups(), strict=True):
        await ui.type(value, into={"name": names})
    await ui.click({"name": ["Submit", "Search", "Go!"]})


@plays("read-table")
async def look_up(ui, instruction):
    key = re.search(r"value of (.*) into", instruction)[1]
    await ui.type(await ui.read({"role": "cell", "inside": key, "nth": 2}), into=FIELD)
    await ui.click("Submit")


@plays("use-spinner")
async def spinner(ui, instruction):
    await ui.click({"name": "Select a value", "role": "spinbutton"})
    number = int(re.search(r"-?\d+", instruction)[0])
    for _ in range(abs(number)):
        await ui.press("ArrowUp" if number > 0 else "ArrowDown")
    await ui.click("Submit")
