"""The tasks of `scenarios/`, as an agent that knows no page beforehand would do them.

A step names its target by a pattern, which must be found in what the server has said. A fact is a
pattern too: something that the agent must have read before it can go on.
"""

from typing import NamedTuple


class TaskStep(NamedTuple):
    action: str
    pattern: str = ""
    value: str = ""
    peer_pattern: str = ""
    """Where Playwright's server spells it another way."""
    words: str = ""
    """What to search for, if that is not the pattern's quoted name."""


def fact(pattern, peer_pattern="", words=""):
    return TaskStep("know", pattern, "", peer_pattern, words)


S = TaskStep
PASSWORD = "${PASSWORD}"

DJANGO = [
    S("type", 'textbox "Username', "admin"),
    S("type", 'textbox "Password', PASSWORD),
    S("click", 'button "Log in"'),
]
JUPYTER = [S("type", 'textbox "Password or token', PASSWORD), S("click", 'button "Log in"')]
WAGTAIL = [
    S("type", 'textbox "Username', "admin"),
    S("type", 'textbox "Password', PASSWORD),
    S("click", 'button "Sign in"'),
]

TASKS = {
    "django/promote-user.yaml": [
        *DJANGO,
        S("click", 'link "Users"'),
        fact(r'"editor".*editor@example.test.*img "False"', r'(?s)"editor".*?img "False"'),
        S("click", 'link "editor"'),
        fact(r'"Email address:" = "editor@example', r'"Email address:".*editor@example'),
        fact(r'checkbox "Active" \(on', r'checkbox "Active" \[checked'),
        S("type", 'textbox "Email address', "desk@example.test"),
        S("turn_on", 'checkbox "Staff status"'),
        fact('"Senior Editors"'),
        S("select", 'listbox "Available groups', "Editors"),
        S("click", '(?:button|link) "Choose selected groups"'),
        S("click", 'button "Save"'),
        fact("was changed successfully"),
    ],
    "django/delete-group.yaml": [
        *DJANGO,
        S("click", 'link "Groups"'),
        S("turn_on", 'checkbox "[^"]*Support"', words="Support"),
        fact('"Delete selected groups"'),
        S("select", 'combobox "Action', "Delete selected groups"),
        S("click", 'button "Go"'),
        fact("Are you sure you want to delete"),
        S("click", 'button "Yes, I'),
        fact("Successfully deleted 1 group"),
    ],
    "jupyterlab/write-file.yaml": [
        *JUPYTER,
        S("click", 'button "Text File'),
        S("type", r"textbox(?= (?:\[active\] )?\[ref)", "first line\nsecond line", words="textbox"),
        S("press", value="Control+s"),
        S("type", r"textbox(?=.*untitled\.txt)", "notes.txt", words="untitled.txt"),
        S("click", 'button "Rename and Save"'),
        fact('tab "notes.txt'),
    ],
    "jupyterlab/autosave.yaml": [
        *JUPYTER,
        S("click", 'menuitem "Settings"'),
        S("click", 'menuitem "Settings Editor'),
        S("click", 'tab "Document Manager"'),
        fact('"Autosave Interval" = "120"', r'(?s)"Autosave Interval".*?spinbutton.*?"120"'),
        S("turn_on", 'checkbox "Ask for confirmation to close a document"'),
        S("type", 'spinbutton "Autosave Interval"', "45", r'(?s)"Autosave Interval".*?spinbutton'),
    ],
    "jupyterlab/dark-theme.yaml": [
        *JUPYTER,
        S("click", 'menuitem "Settings"'),
        S("click", '"Theme"', peer_pattern=r"generic(?= \[ref=\w+\].*: Theme\n)"),
        S("click", '"JupyterLab Dark"'),
    ],
    "tiddlywiki/write-note.yaml": [
        S("click", 'button "new tiddler"'),
        S("type", "textbox(?=.*New Tiddler)", "Release checklist", words="New Tiddler"),
        S("type", 'textbox "tag name"', "ops"),
        S("click", r'(?s)"tag name".*?button "add"', words="tag name"),
        S("type", r"(?s)iframe.*?textbox", "Back up first.", words="textbox"),
        S("click", 'button "Confirm changes to this tiddler"'),
        fact("Back up first."),
    ],
    "tiddlywiki/settings.yaml": [
        S("click", 'button "control panel"'),
        S("type", r'(?s)"Title of this TiddlyWiki".*?textbox', "Team notes"),
        S("click", 'tab "Settings"'),
        S("turn_on", 'checkbox "Enable automatic CamelCase linking"'),
    ],
    "wagtail/account.yaml": [
        *WAGTAIL,
        S("click", 'link "Account"'),
        S("type", 'textbox "First Name', "Site"),
        S("type", 'textbox "Last Name', "Owner"),
        fact('"Europe/Lisbon'),
        S("select", 'combobox "Current time zone"', "Europe/Lisbon"),
        S("click", 'tab "Notifications"'),
        fact(r'"Approved notifications" \(on', r'"Approved notifications" \[checked'),
        # A span covers the switch, so Playwright has to click its label.
        S(
            "turn_off",
            'checkbox "Approved notifications"',
            peer_pattern=r"generic(?= \[ref=\w+\].*: Approved notifications\n)",
        ),
        S("click", 'button "Save"'),
        fact("changed successfully"),
    ],
    "wagtail/publish-page.yaml": [
        *WAGTAIL,
        S("click", 'button "Pages"'),
        S("click", "link \"Edit '+Welcome", words="Welcome"),
        S("type", 'textbox "Title', "Spring catalogue"),
        S("click", 'tab "Promote"'),
        S("turn_on", 'checkbox "Show in menus"'),
        S("click", 'button "More actions"'),
        S("click", 'button "Publish"'),
        fact("has been published"),
    ],
}
