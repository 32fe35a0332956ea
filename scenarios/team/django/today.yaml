name: Today is the server's day, wherever the browser is
url: ${ADMIN}/
sign_in_from: ${SIGN_IN}
timezone: Asia/Tokyo
clock: 2031-03-14T23:00:00Z   # The 15th in Tokyo, and the 14th for the server in Chicago.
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
    expect: {visible: {name: {contains: ahead of server time}}}
  - click: {name: Today, inside: Last login}
  - click: {name: Now, inside: Last login}
  - click: Save
    expect: {visible: was changed successfully}
verify:
  - sql: select date(last_login) from auth_user where username = :name
    database: ${DATABASE}
    params: {name: "bo-${RUN_ID}"}
    rows: [["2031-03-14"]]
    must_change: true
