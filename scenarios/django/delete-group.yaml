name: Delete a Django group
url: http://127.0.0.1:${PORT}/admin/
vars: {PORT: 8301, DATA: ../.data/django}
secrets: [PASSWORD]
serve:
  command: [uv, run, --script, ../apps/django_admin.py, "${PORT}", "${DATA}"]
  port: ${PORT}
  within: 5m   # the first start installs the app
  reuse: true
steps:
  - use: sign-in.yaml
  - click: Groups
    expect: {visible: Select group to change}
  - turn_on: {role: checkbox, inside: Support}
  - select: {from: Action, option: Delete selected groups}
  - click: Go
    expect: {visible: "Are you sure"}
  - click: Yes, I'm sure
    expect: {visible: Successfully deleted 1 group}
verify:
  - sql: select name from auth_group order by name
    database: sqlite:///${DATA}/db.sqlite3
    rows: [[Editors], [Senior Editors]]
    must_change: true
