name: A taken group name is refused, and can be corrected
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
steps:
  - goto: ${group}
  - type: {into: Name, text: Editors}
  - click: Save
    expect:
      text: {of: {css: .errorlist}, matches: already exists}
      attribute: {of: Name, name: aria-invalid, is: "true"}
  - type: {into: Name, text: "Writers ${RUN_ID}"}
  - click: Save
    expect: {visible: was changed successfully}
verify:
  - sql: select count(*) from auth_group where name = :name
    database: ${DATABASE}
    params: {name: "Writers ${RUN_ID}"}
    rows: [[1]]
    must_change: true
