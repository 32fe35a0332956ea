import asyncio
import sqlite3

import pytest

from surefoot.core.errors import InputError
from surefoot.scenarios.loader import load
from tests.support.django_site import django_admin

pytestmark = pytest.mark.asyncio(loop_scope="module")


def settings(query="", *, ticks=True):
    """A `reload` check takes seconds longer over a page that ticks."""
    return lambda state: (
        f"""<h1>Settings</h1><p id=clock></p>
    <label><input type=checkbox id=dark {"checked" * state.get("dark", False)}> Dark mode</label>
    <label>Name: <input id=who value="{state.get("name", "Guest")}"></label>
    <label>Size <select id=size><option>Small
      <option {"selected" * (state.get("size") == "Large")}>Large</select></label>
    <button onclick="note.textContent = 'Saving…';
      post('/api/save{query}', {{dark: dark.checked, name: who.value, size: size.value}})
      .then(() => note.textContent = `Saved at ${{Date.now()}}`)">Save</button><p id=note></p>
    <script>if ({int(ticks)}) setInterval(() => clock.textContent =
      'Now ' + 'xyz'[Date.now() % 3].repeat(3 + Date.now() % 5), 40)</script>
    """
    )


async def type_into(field, text):
    await field.click()
    await field.press("Control+a")
    await field.press_sequentially(text)


async def test_a_form_becomes_plain_steps_and_a_check_that_can_fail(site, record, tmp_path):
    async with record(site.page(settings())) as take:
        page = take.page
        await page.get_by_text("Dark mode").click()
        await type_into(page.locator("#who"), "Calm X")
        await page.keyboard.press("Backspace")
        await page.keyboard.type("R ${x}")
        await page.keyboard.press("Tab")
        await page.keyboard.press("ArrowDown")
        await page.locator("h1").click()
        await page.get_by_role("button").click()
        await take.seen("Saved at")

    assert take.steps == [
        {"turn_on": "Dark mode"},
        {"type": {"into": "Name", "text": "Calm R $${x}"}},
        {"select": {"from": "Size", "option": "Large"}},
        {"click": "Save", "expect": {"request": "POST /api/save"}},
    ]
    (unconfirmed := tmp_path / "draft.yaml").write_text(take.text)
    with pytest.raises(InputError, match="verify"):
        load(unconfirmed)
    assert "CONFIRM THIS CHECK" in take.text
    site.state.clear()
    assert (await take.replay()).passed
    assert site.state == {"dark": True, "name": "Calm R ${x}", "size": "Large"}
    take.file.write_text(f"{take.file.read_text()}    within: 500ms\n")
    site.page(settings(ticks=False))
    assert (await take.replay()).reason_code == "check_unchanged"
    site.state.clear()
    site.page(settings("?lose=1", ticks=False))
    assert (await take.replay()).reason_code == "check_false"


async def test_like_named_targets_are_told_apart_before_the_page_leaves(site, record):
    site.page("<h1>Removed</h1>", "/removed")
    rows = "".join(
        f"<tr><td>{n}<td>{name}<td><form method=post action='/api/remove?then=/removed'>"
        f"<button name=who value={name}>Remove</button></form>"
        for n, name in enumerate(["Ann", "Bo", "Cy"], 701)
    )
    url = site.page(f"""<h2>Billing</h2><label>City <input id=a></label>
        <h2>Shipping</h2><label>City <input id=b></label><h2>People</h2>
        <button onclick="post('/api/like', {{like: 1}})">Like</button>
        <button id=c onclick="post('/api/like', {{like: 2}})">Like</button><table>{rows}</table>""")
    async with record(url) as take:
        await type_into(take.page.locator("#b"), "Oslo")
        async with take.page.expect_response("**/api/like"):
            await take.page.locator("#c").click()
        await take.page.locator("[value=Bo]").click()
        await take.seen("Removed")

    assert take.steps[0]["type"]["into"] == {"name": "City", "inside": "Shipping"}
    assert take.steps[2] == {
        "click": {"name": "Remove", "inside": "Bo"},
        "expect": {"visible": "Removed"},
    }
    recorded, site.writes = site.writes, []
    assert await take.replay_steps()
    assert site.writes == recorded


async def test_a_password_is_never_written_even_when_shown_or_echoed(site, record):
    secret = "tin & 4 owls"
    url = site.page("""<form onsubmit="post('/api/in', {word: w.value}).then(() => {
            history.pushState(0, '', '/home/' + encodeURIComponent(w.value));
            document.body.innerHTML =
              `<h1>You said ${w.value}</h1><h2>Welcome</h2>`}); return false">
        <label>User <input id=u></label>
        <label>Magic word <input id=w type=password></label>
        <button type=button onclick="w.type = 'text'">Show</button><button>Go</button></form>""")
    saved = []
    async with record(url) as take:
        await type_into(take.page.locator("#u"), "ann")
        await type_into(take.page.locator("#w"), secret[:7])
        await take.page.get_by_text("Show").click()
        await asyncio.sleep(0.7)
        saved.append(take.file.read_text())
        await take.page.locator("#w").click()
        await take.page.keyboard.press("End")
        await take.page.keyboard.type(secret[7:])
        await take.page.keyboard.press("Enter")
        await take.seen("Welcome")

    assert not [text for text in (*saved, take.text) if "tin &" in text or "owls" in text]
    assert "secrets: [MAGIC_WORD]" in take.text
    assert take.steps[-2:] == [
        {"type": {"into": "Magic word", "text": "${MAGIC_WORD}"}},
        {"press": "Enter", "expect": {"visible": "Welcome"}},
    ]
    assert await take.replay_steps(MAGIC_WORD=secret)
    assert site.sent_to("/api/in") == [{"word": secret}] * 2


async def test_only_the_persons_own_navigations_become_goto(site, record):
    site.page(
        "<h1>Order 5512</h1><script>setTimeout(() => location = '/done', 50)</script>", "/next"
    )
    site.page("<h1>Finished</h1>", "/done")
    other = site.page("<h1>Elsewhere</h1>", "/other")
    async with record(site.page('<h1>Start</h1><a href="/next">Next</a>')) as take:
        await take.page.get_by_role("link").click()
        await take.seen("Finished")
        await take.page.goto(other)
        await asyncio.sleep(0.4)
        await take.page.go_back()

    assert take.steps == [
        {"click": "Next", "expect": {"visible": "Finished"}},
        {"goto": other},
        {"goto": f"{site.url}/done"},
    ]
    assert (await take.replay()).passed


async def test_frames_shadow_roots_tabs_and_dialogs_replay(site, record):
    site.page("<button onclick=\"post('/api/frame')\">Send</button><p>By card", "/frame")
    site.page(
        """<h1>Wipe all</h1>
        <button onclick="confirm('Sure?') && post('/api/wipe')">Wipe</button>""",
        "/tab",
    )
    url = site.page(f"""<button onclick="post('/api/top')">Send</button>
        <iframe title=Payment src="{site.other_origin}/frame"></iframe><div id=host></div>
        <a href=/tab target=_blank>More</a><script>host.attachShadow({{mode: 'open'}}).innerHTML =
        `<label><input type=checkbox onchange="post('/api/tick')"> Agree</label>`</script>""")
    async with record(url) as take:
        await take.seen("By card")
        async with take.page.expect_response("**/api/frame"):
            await take.page.frame_locator("iframe").get_by_text("Send").click()
        await asyncio.sleep(0.3)
        async with take.page.expect_response("**/api/tick"):
            await take.page.get_by_text("Agree").click()
        async with take.page.expect_popup() as opened:
            await take.page.get_by_text("More").click()
        tab = await opened.value
        await take.seen("Wipe all")
        tab.on("dialog", lambda dialog: dialog.accept())
        async with tab.expect_response("**/api/wipe"):
            await tab.get_by_role("button").click()

    assert take.steps[-1]["dialog"] == "accept"
    recorded, site.writes = site.writes, []
    assert await take.replay_steps()
    assert [write.path for write in recorded] == ["/api/frame", "/api/tick", "/api/wipe"]
    assert site.writes == recorded


async def test_keys_menus_switches_and_double_clicks_replay(site, record):
    url = site.page("""<label>Notes <textarea id=notes></textarea></label>
        <button role=switch aria-checked=false
          onclick="ariaChecked = 'true'; post('/api/on')">Alerts</button>
        <button id=menu onpointerdown="list.hidden = false">Actions</button>
        <div role=menu id=list hidden>
          <div role=menuitem onpointerup="list.remove(); post('/api/pin')">Pin</div></div>
        <p ondblclick="post('/api/open')">Report</p>
        <style>.row button {visibility: hidden} .row:hover button {visibility: visible}</style>
        <div class=row>Draft <button onclick="post('/api/archive')">Archive</button></div>
        <button onclick="post('/api/key')">By key</button>
        <script>onkeydown = (e) => { if (e.ctrlKey && e.key === 's') {
          e.preventDefault(); post('/api/save', {notes: notes.value}) } }</script>""")
    async with record(url) as take:
        page = take.page

        async def sends(path, doing):
            async with page.expect_response(f"**/api/{path}"):
                await doing

        await type_into(page.locator("#notes"), "one\ntwo")
        await sends("save", page.keyboard.press("Control+s"))
        await sends("on", page.get_by_role("switch").click())
        await page.locator("#menu").click()
        await sends("pin", page.get_by_text("Pin").click())
        await sends("open", page.get_by_text("Report").dblclick())
        await page.locator(".row").hover()
        await sends("archive", page.get_by_text("Archive").click())
        await sends("key", page.get_by_text("By key").press("Enter"))

    verbs = " ".join(next(iter(step)) for step in take.steps)
    assert verbs == "type press turn_on click click double_click hover click click"
    recorded, site.writes = site.writes, []
    assert await take.replay_steps()
    assert site.writes == recorded
    assert site.state["notes"] == "one\ntwo"


async def test_an_upload_a_drag_and_a_download_replay(site, record, tmp_path):
    (photo := tmp_path / "photo.txt").write_text("a photo")
    url = site.page("""<label>Photo <input type=file
          onchange="post('/api/file', {file: files[0].name})"></label>
        <p draggable=true>Card</p><p style="padding: 40px" ondragover="return false"
          ondrop="post('/api/drop'); return false">Done</p>
        <a href="data:text/csv,a" download="orders-0412.csv">Export</a>""")
    async with record(url) as take:
        page = take.page
        async with page.expect_response("**/api/file"):
            await page.locator("input").set_input_files(photo)
        async with page.expect_response("**/api/drop"):
            await page.get_by_text("Card").drag_to(page.get_by_text("Done"))
        async with page.expect_download():
            await page.get_by_text("Export").click()

    assert take.steps == [
        {"upload": {"into": "Photo", "file": "photo.txt"}},
        {"drag": {"from": "Card", "to": "Done"}, "expect": {"request": "POST /api/drop"}},
        {"click": "Export", "expect": {"download": "*.csv"}},
    ]
    take.file.write_text(f"{take.text}  - {site.stored(file='photo.txt')}")
    recorded, site.writes, site.state = site.writes, [], {}
    assert (await take.replay()).passed
    assert site.writes == recorded


async def test_what_a_blank_form_made_is_sought_where_it_shows(site, record):
    url = site.page(
        lambda state: (
            f"""<h1>Tasks</h1><form method=post action="/api/add?then=/">
        <input name=task placeholder="New task"></form><ul><li>{state.get("task", "")}</ul>"""
        )
    )
    async with record(url) as take:
        await type_into(take.page.locator("input"), "Buy milk\n")
        await take.page.get_by_role("listitem").get_by_text("Buy milk").wait_for()

    assert take.check == {"reload": {"visible": "Buy milk"}, "must_change": "true"}
    site.state.clear()
    assert (await take.replay()).passed


async def test_a_field_that_a_reload_will_not_show_is_not_checked(site, record):
    url = site.page(
        lambda state: (
            f"""<h1>Boat</h1><p id=n>{state.get("name", "Tern")}</p>
        <button onclick='d.show()'>Rename</button><dialog id=d><label>Name <input id=f value=Tern>
        </label><button onclick="post('/api/name', {{name: f.value}}).then(() => {{ d.close();
        n.innerText = f.value; m.value = 'Renamed' }})">Keep</button></dialog><output id=m>"""
        )
    )
    async with record(url) as take:
        await take.page.get_by_text("Rename").click()
        await type_into(take.page.locator("input"), "Gull")
        await take.page.get_by_text("Keep").click()
        await take.seen("Renamed")

    assert take.check == {"reload": {"visible": "Gull"}, "must_change": "true"}
    site.state.clear()
    assert (await take.replay()).passed


async def test_a_row_that_follows_the_pointer_and_a_scripts_hover_replay(site, record):
    url = site.page("""<div style='user-select: none'><p id=a onpointerdown='y = event.y'>Hull</p>
        <p>Mast</p><p>Keel</p></div><h2 onmouseenter='b.hidden = false'>More</h2>
        <button id=b hidden onclick="post('/api/pin'); this.after('Kept on top')">Pin</button>
        <script>let y; onpointermove = (e) => y && (a.style.translate = `0 ${e.y - y}px`);
        onpointerup = (e) => { if (y) post('/api/move', {far: e.y - y > 50}); y = 0 }</script>""")
    async with record(url) as take:
        page = take.page
        await page.get_by_text("Hull").hover()
        await page.mouse.down()
        await page.mouse.move(600, (await page.get_by_text("Keel").bounding_box())["y"] + 9)
        async with page.expect_response("**/api/move"):
            await page.mouse.up()
        await page.get_by_text("More").hover()
        async with page.expect_response("**/api/pin"):
            await page.get_by_text("Pin").click()
        await take.seen("Kept on top")

    assert take.steps[0]["drag"] == {"from": "Hull", "to": "Keel"}
    assert take.steps[1] == {"hover": "More"}
    recorded, site.writes = site.writes, []
    assert await take.replay_steps()
    assert site.writes == recorded


async def test_a_check_of_a_later_page_can_be_seen_to_change(site, record):
    later = site.page(settings(), "/settings")
    async with record(site.page('<a href="/settings">Open</a>')) as take:
        await take.page.get_by_role("link").click()
        await take.page.get_by_text("Dark mode").click()
        await take.page.get_by_role("button").click()
        await take.seen("Saved at")
    site.state.clear()
    site.page(settings(ticks=False), "/settings")

    result = await take.replay()

    assert result.passed, result.reason
    assert take.check == {"reload": {"checked": "Dark mode"}, "url": later, "must_change": "true"}


async def test_with_no_change_no_check_is_proposed(site, record):
    async with record(site.page("<h1>Still</h1><button>Nothing</button>")) as take:
        await take.page.get_by_role("button").click()

    assert (take.steps, take.check) == ([{"click": "Nothing"}], None)
    assert "WRITE A CHECK" in take.text


async def test_a_task_on_the_django_admin_replays_once_its_check_is_confirmed(record, tmp_path):
    def sql(statement):
        with sqlite3.connect(django.folder / "db.sqlite3") as database:
            return database.execute(f"{statement} where username = 'editor'").fetchall()

    with django_admin(tmp_path / "django") as django:
        async with record(f"{django.url}/admin/") as take:
            page = take.page
            await type_into(page.locator("#id_username"), "admin")
            await page.keyboard.press("Tab")
            await page.keyboard.type(f"{django.password}\n")
            await page.locator(".model-user th a").click()
            await page.get_by_role("link", name="editor", exact=True).click()
            await page.wait_for_load_state()
            await type_into(page.locator("#id_email"), "desk@example.test")
            await page.locator("#id_is_staff").click()
            await page.locator("[name=_save]").click()
            await take.seen("changed successfully")
        sql("update auth_user set email = 'old@example.test', is_staff = 0")

        result = await take.replay(PASSWORD=django.password)

        assert result.passed, (result.reason, take.text)
        assert sql("select email, is_staff from auth_user") == [("desk@example.test", 1)]
    assert take.check["reload"] == {
        "value": {"of": "Email address", "is": "desk@example.test"},
        "checked": "Staff status",
    }
    assert "lanterns" not in take.text
    assert "css" not in take.text
