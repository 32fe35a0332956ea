steps:
  - type: {into: Username, text: admin}
  - type: {into: Password, text: "${PASSWORD}"}
  - click: Sign in
    expect: {visible: Account}
    within: 20s
