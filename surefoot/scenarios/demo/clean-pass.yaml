# Each run has an account of its own, so the check is false until the run makes it true.
name: Clean pass
url: ${BASE}/?account=${RUN_ID}
viewport: 960x600
steps:
  - click: Settings
    expect: {visible: Dark mode}
  - turn_on: Dark mode
  - type: {into: Display name, text: Calm R}
  - click: Save
    expect: {visible: Saved}
verify:
  - sql: SELECT dark, name FROM settings WHERE account = :account
    database: sqlite:///${DATABASE}
    params: {account: "${RUN_ID}"}
    rows: [[1, Calm R]]
    must_change: true
