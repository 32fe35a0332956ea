# The steps name their targets, so they need no change when Save moves.
name: Moved button
url: ${BASE}/?account=${RUN_ID}&flaw=moved
viewport: 960x600
steps:
  - click: Settings
    expect: {visible: Dark mode}
  - turn_on: Dark mode
  - type: {into: Display name, text: Calm R}
  - click: Save
    expect: {visible: Saved}
verify:
  - http: ${BASE}/api/settings?account=${RUN_ID}
    json: {dark: true, name: Calm R}
    must_change: true
