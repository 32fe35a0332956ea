# Needs `apt-get install xvfb mousepad fonts-wqy-microhei`.
#   surefoot run scenarios/desktop/mousepad.yaml --var DIR="$(mktemp -d)"
name: Write a note in Mousepad and turn on line numbers
app:
  - env
  - XDG_CONFIG_HOME=${DIR}/config
  - XDG_DATA_HOME=${DIR}/data
  - GSETTINGS_BACKEND=keyfile
  - LANG=C.UTF-8
  - mousepad
viewport: 1024x720
steps:
  - type: {text: "Grüße aus 東京\nOrder 1047 is packed"}
  - click: File
    expect: {visible: Save As}
  - click: Save As
    expect: {visible: Cancel}
  - type: {into: Name, text: "${DIR}/note.txt"}
  - click: Save
    expect: {title: note.txt}
  - click: Edit
    expect: {visible: Preferences}
  - click: Preferences
    expect: {visible: Show line numbers}
  - turn_on: Show line numbers
verify:
  - file: ${DIR}/note.txt
    contains: "Grüße aus 東京\nOrder 1047 is packed"
    must_change: true
  - file: ${DIR}/config/glib-2.0/settings/keyfile
    contains: show-line-numbers=true
    must_change: true
