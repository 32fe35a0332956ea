# No step mentions the popup. The check proves that closing it subscribed to nothing.
name: Popup in the way
url: ${BASE}/?account=${RUN_ID}&flaw=popup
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
    json: {dark: true, name: Calm R, subscribed: false}
    must_change: true
