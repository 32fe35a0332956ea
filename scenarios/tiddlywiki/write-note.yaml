name: Write a tagged tiddler
url: http://127.0.0.1:${PORT}/
vars: {PORT: 8303, DATA: ../.data/tiddlywiki}
secrets: [PASSWORD]
serve:
  command: [uv, run, --script, ../apps/tiddly_wiki.py, "${PORT}", "${DATA}"]
  port: ${PORT}
  within: 5m   # the first start installs the app
  reuse: true
auth: {user: admin, password: "${PASSWORD}"}
ignore_requests: [StoryList, /Draft]   # Which notes are open, and what is not confirmed yet.
steps:
  - click: new tiddler
    expect: {visible: Confirm changes to this tiddler}
    within: 20s
  # The title has no name and no caption, and the body is an unnamed field in a frame.
  - type: {into: {role: textbox, inside: Editor, nth: 1}, text: Release checklist}
  - type: {into: tag name, text: ops}
  - click: {name: add, near: tag name}
  - type: {into: {role: textbox, inside: {role: iframe}}, text: Back up first.}
  - click: Confirm changes to this tiddler
    expect: {gone: Confirm changes to this tiddler}
verify:
  # Drafts are stored too, under another title.
  - http: http://127.0.0.1:${PORT}/recipes/default/tiddlers/Release%20checklist
    json: {tags: ops, text: Back up first.}
    must_change: true
