url: http://127.0.0.1:36973/
viewport: 320x200
vars: {who: Ada}
tags: [smoke]
steps:
  - wait: {looks_like: {baseline: home.png, mask: More}}
  - do: Save the name ${who}
    expect: {visible: Saved}
verify:
  - http: /api/state
    json: {name: "${who}"}
    must_change: true
rules:
  - never: {visible: Error}
