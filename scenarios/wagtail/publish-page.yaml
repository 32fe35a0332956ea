name: Publish a Wagtail page
url: http://127.0.0.1:${PORT}/admin/
vars: {PORT: 8304, DATA: ../.data/wagtail}
secrets: [PASSWORD]
serve:
  command: [uv, run, --script, ../apps/wagtail_admin.py, "${PORT}", "${DATA}"]
  port: ${PORT}
  within: 5m   # the first start installs the app
  reuse: true
within: 15s
ignore_requests: [/editing-sessions/]   # Who else is editing.
steps:
  - use: sign-in.yaml
  - click: {name: Pages, role: button}
  - click: Edit 'Welcome to your new Wagtail site!'
    expect: {url: /edit/}
  - pause: 3s   # Wagtail's autosave overlooks edits made sooner, and shows no sign of being ready.
  - type: {into: Title, text: Spring catalogue}
    expect: {visible: Saved}
  - click: Promote
  - turn_on: Show in menus
  - click: More actions
    expect: {visible: Publish}
  - click: Publish
    expect: {visible: has been published}
verify:
  - sql: select title, show_in_menus, has_unpublished_changes from wagtailcore_page where slug = 'home'
    database: sqlite:///${DATA}/db.sqlite3
    rows: [[Spring catalogue, 1, 0]]
    must_change: true
  # The title was saved as a draft before it was published.
  - sql: select count(*) from wagtailcore_revision where object_str = 'Spring catalogue'
    database: sqlite:///${DATA}/db.sqlite3
    rows: [[2]]
