name: Promote a Django user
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
  - click: Users
    expect: {visible: Select user to change}
  - click: editor
    expect: {visible: Change user}
  - type: {into: Email address, text: desk@example.test}
  - turn_on: Staff status
  - turn_on: Active
  - select: {from: Available groups, option: Editors}
  - click: Choose selected groups
  - click: Save
    expect: {visible: was changed successfully}
verify:
  # Django says "changed successfully" even if the group was only highlighted.
  - sql: >
      select u.username, u.email, u.is_staff, u.is_active, g.name from auth_user u
      left join auth_user_groups link on link.user_id = u.id
      left join auth_group g on g.id = link.group_id
      where u.username in ('editor', 'editor2') order by u.username
    database: sqlite:///${DATA}/db.sqlite3
    rows:
      - [editor, desk@example.test, 1, 1, Editors]
      - [editor2, editor2@example.test, 0, 1, null]
    must_change: true
