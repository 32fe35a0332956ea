name: Change TiddlyWiki's settings
url: http://127.0.0.1:${PORT}/
vars: {PORT: 8303, DATA: ../.data/tiddlywiki}
secrets: [PASSWORD]
serve:
  command: [uv, run, --script, ../apps/tiddly_wiki.py, "${PORT}", "${DATA}"]
  port: ${PORT}
  within: 5m   # the first start installs the app
  reuse: true
auth: {user: admin, password: "${PASSWORD}"}
ignore_requests: [StoryList]   # Which notes are open.
steps:
  - click: control panel
    within: 20s
  - type: {into: Title of this TiddlyWiki, text: Team notes}
  - click: {name: Settings, role: tab}
    expect: {visible: Enable automatic CamelCase linking}
  - turn_on: Enable automatic CamelCase linking
verify:
  - http: http://127.0.0.1:${PORT}/recipes/default/tiddlers/%24%3A%2FSiteTitle
    json: {text: Team notes}
    must_change: true
  - http: http://127.0.0.1:${PORT}/recipes/default/tiddlers/%24%3A%2Fconfig%2FWikiParserRules%2FInline%2Fwikilink
    json: {text: enable}
