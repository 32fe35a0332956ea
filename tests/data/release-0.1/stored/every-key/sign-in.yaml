vars: {user: ann}
steps:
  - type: {into: Username, text: "${user}"}
  - type: {into: Password, text: "${PASSWORD}"}
