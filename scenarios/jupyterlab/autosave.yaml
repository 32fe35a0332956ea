name: Change JupyterLab's autosave
url: http://127.0.0.1:${PORT}/lab?reset
vars: {PORT: 8302, DATA: ../.data/jupyterlab}
secrets: [PASSWORD]
serve:
  command: [uv, run, --script, ../apps/jupyter_lab.py, "${PORT}", "${DATA}"]
  port: ${PORT}
  within: 5m   # the first start installs the app
  reuse: true
within: 20s
ignore_requests: [/api/workspaces/]   # Which tabs are open.
steps:
  - use: sign-in.yaml
  - click: {name: Settings, role: menuitem}
    expect: {visible: Settings Editor}
  - click: Settings Editor
    expect: {visible: Document Manager}
  - click: Document Manager
  - turn_on: Ask for confirmation to close a document
  - type: {into: Autosave Interval, text: "45"}
verify:
  - http: http://127.0.0.1:${PORT}/lab/api/settings/@jupyterlab/docmanager-extension:plugin
    headers: {Authorization: "token ${PASSWORD}"}
    json: {settings: {confirmClosingDocument: true, autosaveInterval: 45}}
    must_change: true
