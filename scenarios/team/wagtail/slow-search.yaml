name: A slow search still finds the draft
url: ${ADMIN}/
sign_in_from: ${SIGN_IN}
setup:
  - {request: "GET ${ADMIN}/pages/add/wagtailcore/page/2/", read: {csrf: {cookie: csrftoken}}}
  - request: POST ${ADMIN}/pages/add/wagtailcore/page/2/
    form: {csrfmiddlewaretoken: "${csrf}", title: "Draft ${RUN_ID}", slug: "draft-${RUN_ID}"}
    status: 302
    read: {editor: {header: Location}}
teardown:
  - request: POST ${editor}../delete/
    form: {csrfmiddlewaretoken: "${csrf}"}
    status: 302
mocks:
  - {request: "GET */results/*", delay: 2s}
steps:
  - goto: ${ADMIN}/pages/2/
  - type: {into: Search term, text: "${RUN_ID}"}
    expect: {url: "q=${RUN_ID}"}
rules:
  - never: {response: {to: "*", status: 5xx}}
verify:
  - reload: {visible: "Draft ${RUN_ID}"}
