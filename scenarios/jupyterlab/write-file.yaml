name: Write a file in JupyterLab
url: http://127.0.0.1:${PORT}/lab?reset
vars: {PORT: 8302, DATA: ../.data/jupyterlab}
secrets: [PASSWORD]
serve:
  command: [uv, run, --script, ../apps/jupyter_lab.py, "${PORT}", "${DATA}"]
  port: ${PORT}
  within: 5m   # the first start installs the app
  reuse: true
within: 20s
ignore_requests: [/api/workspaces/, /checkpoints]   # Open tabs, and copies for undoing.
steps:
  - use: sign-in.yaml
  - click: Text File
    expect: {visible: {name: untitled.txt, role: tab}}
  - type: {into: {role: textbox, inside: untitled.txt}, text: "first line\nsecond line"}
  - press: Control+s
    expect: {visible: Rename and Save}
  - type: {into: {role: textbox, inside: {role: dialog}}, text: notes.txt}
  - click: Rename and Save
    expect: {visible: {name: notes.txt, role: tab}}
verify:
  - file: ${DATA}/files/notes.txt
    contains: "first line\nsecond line"
    must_change: true
