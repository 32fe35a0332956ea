"""The real-app scenarios in idiomatic Playwright: role locators, an `expect` after each step."""

import re

from playwright.async_api import expect


async def _fill(field, text):
    await field.fill(text)
    await expect(field).to_have_value(text)


async def _check(box):
    await box.check()
    await expect(box).to_be_checked()


async def _click(control, then_shows):
    await control.click()
    await expect(then_shows).to_be_visible()


async def django_promote_user(password, page):
    role, main = page.get_by_role, page.get_by_role("main")
    await _fill(role("textbox", name="Username"), "admin")
    await _fill(role("textbox", name="Password"), password)
    await _click(role("button", name="Log in"), role("heading", name="Site administration"))
    await _click(role("link", name="Users"), role("heading", name="Select user to change"))
    editor = main.get_by_role("link", name="editor", exact=True)
    await _click(editor, role("heading", name="Change user"))
    await _fill(role("textbox", name="Email address"), "desk@example.test")
    await _check(role("checkbox", name="Staff status"))
    await _check(role("checkbox", name="Active"))
    available = role("listbox", name="Available groups")
    await expect(available).to_have_values(await available.select_option(label="Editors"))
    chosen = role("listbox", name="Chosen groups").get_by_role("option", name="Editors")
    await _click(role("button", name="Choose selected groups"), chosen)
    saved = page.get_by_text("was changed successfully")
    await _click(role("button", name="Save", exact=True), saved)


async def jupyterlab_dark_theme(password, page):
    role = page.get_by_role
    await _fill(role("textbox", name="Password or token"), password)
    await _click(role("button", name="Log in", exact=True), role("tab", name="Launcher"))
    theme, dark = (role("menu").get_by_text(n, exact=True) for n in ("Theme", "JupyterLab Dark"))
    await _click(role("menuitem", name="Settings"), theme)
    await _click(theme, dark)
    await dark.click()
    await expect(dark).to_be_hidden()


async def tiddlywiki_write_note(_, page):
    editor = page.get_by_role("region", name="Editor")
    role = editor.get_by_role
    confirm = role("button", name="Confirm changes to this tiddler")
    await _click(page.get_by_role("button", name="new tiddler"), confirm)
    await _fill(role("textbox").first, "Release checklist")
    await _fill(role("textbox", name="tag name"), "ops")
    await _click(role("button", name="add", exact=True).first, editor.get_by_text("ops").first)
    await _fill(editor.frame_locator("iframe").get_by_role("textbox"), "Back up first.")
    await confirm.click()
    await expect(confirm).to_be_hidden()


async def wagtail_account(password, page):
    role = page.get_by_role
    await _fill(role("textbox", name="Username"), "admin")
    await _fill(role("textbox", name="Password"), password)
    account = role("link", name="Account", exact=True)
    await _click(role("button", name="Sign in"), account)
    await account.click()
    await expect(page).to_have_url(re.compile("/admin/account/"))
    await _fill(role("textbox", name="First Name"), "Site")
    await _fill(role("textbox", name="Last Name"), "Owner")
    zone = role("combobox", name="Current time zone")
    await zone.select_option("Europe/Lisbon")
    await expect(zone).to_have_value("Europe/Lisbon")
    label = page.get_by_text("Approved notifications", exact=True)
    await _click(role("tab", name="Notifications"), label)
    await label.click()  # A span covers the input, so `uncheck` would time out.
    await expect(role("checkbox", name="Approved notifications")).not_to_be_checked()
    saved = page.get_by_text("Your account settings have been changed successfully")
    await _click(role("button", name="Save"), saved)


SCRIPTS = {
    "django/promote-user.yaml": django_promote_user,
    "jupyterlab/dark-theme.yaml": jupyterlab_dark_theme,
    "tiddlywiki/write-note.yaml": tiddlywiki_write_note,
    "wagtail/account.yaml": wagtail_account,
}
