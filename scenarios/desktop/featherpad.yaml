# Needs `apt-get install xvfb at-spi2-core featherpad`.
#   surefoot run scenarios/desktop/featherpad.yaml --var DIR="$(mktemp -d)"
name: Save a note in FeatherPad and change its preferences
app: [env, "XDG_CONFIG_HOME=${DIR}", LANG=C.UTF-8, featherpad, --standalone]
viewport: 900x700
steps:
  - type: {text: "Grüße aus Köln\nOrder 1047 is packed"}
  - click: Save # An icon, with no words on it.
    expect: {visible: File name}
  - type: {into: File name, text: "${DIR}/note.txt"}
  - click: Save
    expect: {title: note.txt}
  - click: Options
    expect: {visible: Preferences}
  - click: Preferences
    expect: {visible: Tab position}
  - select: {from: Tab position, option: West}
  - turn_on: Close window on closing its last tab # Below the fold.
  - click: Close
    expect: {gone: Tab position}
  - click: File
    expect: {visible: Quit}
  - click: Quit
verify:
  - file: ${DIR}/note.txt
    contains: "Grüße aus Köln\nOrder 1047 is packed"
    must_change: true
  - file: ${DIR}/featherpad/fp.conf
    contains: [tabPosition=2, closeWithLastTab=true]
    must_change: true
