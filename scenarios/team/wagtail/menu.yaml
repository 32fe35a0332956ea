name: The menu leads to a new collection on ${DEVICE}
url: ${ADMIN}/
sign_in_from: ${SIGN_IN}
each_row: devices.csv
device: ${DEVICE}
steps:
  - click: Toggle sidebar
    if: {gone: Settings}   # A phone hides the menu.
    expect: {visible: Settings}
  - click: Settings
    expect: {visible: Collections}
  - click: Collections
    expect: {url: /collections/}
  - click: Add a collection
    expect: {url: /add/}
  - type: {into: Name, text: "Photos ${RUN_ID}"}
  - select: {from: Parent, option: Root}
  - click: Create
    expect: {visible: created}
verify:
  - sql: select count(*) from wagtailcore_collection where name = :name
    database: ${DATABASE}
    params: {name: "Photos ${RUN_ID}"}
    rows: [[1]]
    must_change: true
