steps:
  - type: {into: Password or token, text: "${PASSWORD}"}
  - click: Log in
    expect: {visible: {name: Launcher, role: tab}}
    within: 60s
