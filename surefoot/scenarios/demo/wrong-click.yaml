# The check proves that Delete account never got the click that was meant for Save.
name: Wrong click
url: ${BASE}/?account=${RUN_ID}&flaw=shift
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
    json: {dark: true, name: Calm R, deleted: false}
    must_change: true
