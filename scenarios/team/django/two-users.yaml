name: A user gets in as staff, and is out once deactivated
url: ${ADMIN}/
sign_in_from: ${SIGN_IN}
setup:
  - {request: "GET ${ADMIN}/auth/user/add/", read: {csrf: {cookie: csrftoken}}}
  - request: POST ${ADMIN}/auth/user/add/
    form:
      csrfmiddlewaretoken: ${csrf}
      username: bo-${RUN_ID}
      usable_password: "true"
      password1: ${PASSWORD}
      password2: ${PASSWORD}
    status: 302
    read: {person: {header: Location}}
teardown:
  - request: POST ${person}../delete/
    form: {csrfmiddlewaretoken: "${csrf}", post: "yes"}
    status: 302
steps:
  - goto: ${person}
  - turn_on: Staff status
  - click: Save and continue editing
    expect: {visible: was changed successfully}
  - user: bo
  - type: {into: Username, text: "bo-${RUN_ID}"}
  - type: {into: Password, text: "${PASSWORD}"}
  - click: Log in
    expect: {visible: Site administration}
  - user: main
  - turn_off: Active
  - click: Save
    expect: {visible: Select user to change}
  - user: bo
  - go: reload
    expect: {visible: Log in}
  - user: main   # The teardown needs this user's cookies.
verify:
  - sql: select is_staff, is_active from auth_user where username = :name
    database: ${DATABASE}
    params: {name: "bo-${RUN_ID}"}
    rows: [[1, 0]]
    must_change: true
