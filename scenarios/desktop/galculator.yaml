# Needs `apt-get install xvfb galculator`.
#   surefoot run scenarios/desktop/galculator.yaml --var DIR="$(mktemp -d)"
name: Work out a sum in Galculator and have it remembered
app: [env, "XDG_CONFIG_HOME=${DIR}", LANG=C.UTF-8, galculator]
viewport: 800x600
steps:
  - click: "7"
  # An operator changes nothing on the screen, so a click on it could not be confirmed.
  - press: "+"
  - click: "6"
  - click: "="
    expect: {visible: "13"}
  - click: Edit
    expect: {visible: Preferences}
  - click: Preferences
    expect: {visible: General}
  - click: General
    expect: {visible: Startup}
  - turn_on: Remember display value on exit
  - click: Close
    expect: {gone: Startup}
  - click: File
    expect: {visible: Quit}
  - click: Quit
verify:
  - file: ${DIR}/galculator/galculator.conf
    contains: ["remembers_display=true", 'remembered_valuex="13"']
    must_change: true
