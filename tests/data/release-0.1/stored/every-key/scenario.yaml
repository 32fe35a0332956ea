format: 1
name: Invite ${first_name}
url: http://localhost:8000/
vars: {who: "${WHO:-Ann}", ids: "[1, 2]"}
secrets: [PASSWORD]
viewport: 390x844
scale: 2
within: 10s
auth: {user: admin, password: "${PASSWORD}"}
popups: [Got it]
ignore_requests: ["*/analytics/*"]
allowed_origins: [https://sso.example.com]
tags: [smoke]
setup: [[./reset-db, --quiet]]
serve: {command: [npm, run, dev], port: 8000, within: 2m, reuse: true}
each_row: people.csv
save_sign_in: after.json
sign_in_from: before.json
safe_to_rerun: true
steps:
  - goto: /settings
  - use: sign-in.yaml
    vars: {user: bo}
  - {click: {name: [Save, Apply], role: button, inside: Profile}, id: save, repeatable: false}
  - {click: {name: Edit, near: Billing, nth: 2}, dialog: accept, holding: Control+Shift}
  - {double_click: {test_id: report}, expect: {url: /orders/, title: Orders}}
  - {triple_click: {css: "#title"}, within: 500ms}
  - right_click: {at: [120, 48]}
  - {middle_click: Help, expect: {download: "*.csv"}}
  - {hover: Account, expect: {any: [visible: Menu, gone: Hint]}}
  - type: {into: Name, text: "${who} 007 $${kept}"}
  - {turn_on: Dark mode, expect: {all: [checked: Dark mode, unchecked: Light mode]}}
  - {turn_off: Newsletter, expect: {request: POST /api/save}}
  - select: {from: Country, option: Norway}
  - {press: Control+s, expect: {value: {of: Name, is: Ann}}}
  - upload: {into: People, file: people.csv}
  - {drag: {from: Task 1, to: Done}, expect: {count: {of: {role: row}, is: 3}}}
  - scroll: Terms
  - screenshot: checkout
  - read: {from: Order number, as: order}
  - wait: {not: {title: Error}}
  - wait: {looks_like: {baseline: home.png, mask: Clock}}
  - pause: 2s
  - {do: Pay by card, expect: {visible: Thank you}}
verify:
  - http: /api/orders/${order}
    headers: {X-Team: blue}
    status: 200
    json: {paid: true, ids: "${ids:json}", jobs: {has: {kind: mail}}}
    nothing_else: true
    ignore: [updatedAt, devices.*.seen]
    must_change: true
  - sql: SELECT id FROM users WHERE email = :email
    database: postgresql://localhost/app
    params: {email: "ann+${RUN_ID}@example.com"}
    rows: [[1]]
    within: 20s
  - {file: exports/orders.csv, contains: [Order 17, Paid]}
  - {command: [./queue, list], contains: welcome}
  - {reload: {checked: Dark mode}, url: /settings}
  - page: {visible: Saved}
rules:
  - never: {visible: Something went wrong}
  - always: {visible: Acme}
  - {after: save, eventually: {visible: Dashboard}, within: 2s}
