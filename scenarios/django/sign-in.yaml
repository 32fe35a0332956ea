steps:
  - type: {into: Username, text: admin}
  - type: {into: Password, text: "${PASSWORD}"}
  - click: Log in
    expect: {visible: Site administration}
