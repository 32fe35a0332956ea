name: Choose JupyterLab's dark theme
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
    expect: {visible: Theme}
  - click: Theme
    expect: {visible: JupyterLab Dark}
  - click: JupyterLab Dark
    expect: {gone: JupyterLab Dark}
verify:
  - file: ${DATA}/settings/@jupyterlab/apputils-extension/themes.jupyterlab-settings
    json: {theme: JupyterLab Dark}
    must_change: true
