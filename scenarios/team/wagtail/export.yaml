name: The site history is exported with the new draft in it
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
  - goto: ${ADMIN}/reports/site-history/
  - click: Actions
    expect: {visible: Download CSV}
  - click: Download CSV
    expect: {download: "*.csv"}
verify:
  - download: "*.csv"
    contains: Draft ${RUN_ID}
