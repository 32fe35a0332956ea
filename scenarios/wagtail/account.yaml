name: Change a Wagtail account
url: http://127.0.0.1:${PORT}/admin/
vars: {PORT: 8304, DATA: ../.data/wagtail}
secrets: [PASSWORD]
serve:
  command: [uv, run, --script, ../apps/wagtail_admin.py, "${PORT}", "${DATA}"]
  port: ${PORT}
  within: 5m   # the first start installs the app
  reuse: true
within: 15s
steps:
  - use: sign-in.yaml
  - click: Account
    expect: {url: /admin/account/}
  - type: {into: First Name, text: Site}
  - type: {into: Last Name, text: Owner}
  - select: {from: Current time zone, option: Europe/Lisbon}
  - click: Notifications
    expect: {visible: Approved notifications}
  - turn_off: Approved notifications
  - click: Save
    expect: {visible: Your account settings have been changed successfully}
verify:
  - sql: select current_time_zone, approved_notifications, rejected_notifications from wagtailusers_userprofile
    database: sqlite:///${DATA}/db.sqlite3
    rows: [[Europe/Lisbon, 0, 1]]
    must_change: true
