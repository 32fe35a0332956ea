name: A German browser gets the admin in German
url: ${ADMIN}/
sign_in_from: ${SIGN_IN}
locale: de-DE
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
    expect: {visible: Gruppe ändern}
  - type: {into: Name, text: "Büro ${RUN_ID}"}
  - click: Sichern
    expect: {visible: wurde erfolgreich geändert}
verify:
  - sql: select count(*) from auth_group where name = :name
    database: ${DATABASE}
    params: {name: "Büro ${RUN_ID}"}
    rows: [[1]]
    must_change: true
