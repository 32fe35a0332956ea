name: A group can be chosen only once it is highlighted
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
    expect: {disabled: Choose selected groups}
  - select: {from: Available groups, option: Support}
    expect: {enabled: Choose selected groups}
  - click: Choose selected groups
  - click: Save
    expect: {visible: was changed successfully}
verify:
  - sql: >
      select g.name from auth_user u join auth_user_groups link on link.user_id = u.id
      join auth_group g on g.id = link.group_id where u.username = :name
    database: ${DATABASE}
    params: {name: "bo-${RUN_ID}"}
    rows: [[Support]]
    must_change: true
