name: A draft is published while the list stays open in another tab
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
steps:
  - goto: ${ADMIN}/pages/2/
  - middle_click: Draft ${RUN_ID}
    expect: {title: Editing}
  - click: More actions
    expect: {visible: Publish}
  - click: Publish
    expect: {visible: has been published}
  - goto: ${editor}
  - tab: Exploring
  - go: reload
    expect: {visible: {name: {contains: live}, inside: "Draft ${RUN_ID}"}}
verify:
  - sql: select live from wagtailcore_page where slug = :slug
    database: ${DATABASE}
    params: {slug: "draft-${RUN_ID}"}
    rows: [[1]]
    must_change: true
