name: A group is renamed on a phone in the dark
url: ${ADMIN}/
sign_in_from: ${SIGN_IN}
device: Pixel 7
color_scheme: dark
setup:
  - {request: "GET ${ADMIN}/auth/group/add/", read: {csrf: {cookie: csrftoken}}}
  - request: POST ${ADMIN}/auth/group/add/
    form: {csrfmiddlewaretoken: "${csrf}", name: "Team ${RUN_ID}", _continue: ""}
    status: 302
    read: {group: {header: Location}}
teardown:
  - request: POST ${group}../delete/
    form: {csrfmiddlewaretoken: "${csrf}", post: "yes"}
    status: 302
steps:
  - click: Groups
    expect: {visible: Select group to change}
  - click: Team ${RUN_ID}
    expect: {visible: Change group}
  - type: {into: Name, text: "Mobile ${RUN_ID}"}
  - click: Save
    expect: {visible: was changed successfully}
rules:
  - never: {exception: ""}
verify:
  - sql: select count(*) from auth_group where name = :name
    database: ${DATABASE}
    params: {name: "Mobile ${RUN_ID}"}
    rows: [[1]]
    must_change: true
