# Every step is confirmed on the screen. Only the stored state shows that nothing was saved.
name: Lost write
url: ${BASE}/?account=${RUN_ID}&flaw=lost-write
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
    within: 500ms
