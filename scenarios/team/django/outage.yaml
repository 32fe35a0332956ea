name: A save that meets an outage can be made again
url: ${ADMIN}/
sign_in_from: ${SIGN_IN}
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
mocks:
  - {request: "POST */change/", status: 503, body: Back in a minute, times: 1}
steps:
  - goto: ${group}
  - type: {into: Name, text: "Patient ${RUN_ID}"}
  - click: Save
    expect: {response: {to: "POST */change/", status: 503}, visible: Back in a minute}
  - go: back
    expect: {visible: Change group}
  - type: {into: Name, text: "Patient ${RUN_ID}"}
  - click: Save
    expect: {visible: was changed successfully}
verify:
  - sql: select count(*) from auth_group where name = :name
    database: ${DATABASE}
    params: {name: "Patient ${RUN_ID}"}
    rows: [[1]]
    must_change: true
