# Written by a model from screenshots, and not changed after their first run.
# apt-get install pluma lxterminal sqlitebrowser libreoffice-calc libreoffice-gtk3
programs:
  pluma: {app: [pluma, "${DIR}/work/list.txt"]}
  lxterminal:
    app: [lxterminal]
    first:
      - {click: Edit, expect: {visible: Preferences}}
      - {click: Preferences, expect: {visible: Palette}}
    last: [{click: OK, expect: {gone: Advanced}}]
  sqlitebrowser: {app: [sqlitebrowser, "${DIR}/work/shop.db"]}
  calc:
    app: [localc, --nologo, --norestore, "${DIR}/work/stock.csv"]
    first:
      - {click: OK, expect: {visible: Pears, title: Calc}, within: 60s}
    last:
      - {press: Control+s, expect: {visible: Use Text CSV Format}}
      - {click: Use Text CSV Format, expect: {gone: Use ODF Format}}
tasks:
  - name: pluma/replace
    steps:
      - {press: Control+h, expect: {visible: Replace with}}
      - type: {into: Search for, text: apples}
      - type: {into: Replace with, text: plums}
      - turn_on: Match case
      - {click: Replace All, expect: {visible: plums 7}}
      - {click: Close, expect: {gone: Replace with}}
      - click: Save
    verify: [{file: "${DIR}/work/list.txt", contains: "plums 3\npears 5\nplums 7"}]
  - name: pluma/margin
    steps:
      - {click: Edit, expect: {visible: Preferences}}
      - {click: Preferences, expect: {visible: Text Wrapping}}
      - turn_on: Display right margin at column
      - type: {into: Display right margin at column, text: "72"}
      - press: Tab
      - turn_off: Enable text wrapping
      - {click: Close, expect: {gone: Text Wrapping}}
    verify:
      - file: ${DIR}/.config/glib-2.0/settings/keyfile
        contains: [display-right-margin=true, "72", GTK_WRAP_NONE]
  - name: pluma/upper-case
    steps:
      - {click: Edit, expect: {visible: Select All}}
      - {click: Select All, expect: {gone: Select All}}
      - {click: Edit, expect: {visible: Change Case}}
      - {click: Change Case, expect: {visible: All Upper Case}}
      - {click: All Upper Case, expect: {visible: PEARS 5}}
      - click: Save
    verify: [{file: "${DIR}/work/list.txt", contains: "APPLES 3\nPEARS 5"}]
  - name: pluma/save-as
    steps:
      - {click: File, expect: {visible: Save As}}
      - {click: Save As, expect: {visible: Cancel}}
      - type: {into: Name, text: copy.txt}
      - {click: Save, expect: {title: copy.txt}}
    verify: [{file: "${DIR}/work/copy.txt", contains: pears 5}]
  - name: pluma/delete-line
    steps:
      - click: pears 5
      - {press: Control+d, expect: {gone: pears 5}}
      - click: Save
    verify: [{file: "${DIR}/work/list.txt", contains: "apples 3\napples 7"}]
  - name: lxterminal/palette
    steps: [{select: {from: Palette, option: Tango}}]
    verify: [{file: &terminal "${DIR}/.config/lxterminal/lxterminal.conf", contains: color_preset=Tango}]
  - name: lxterminal/cursor
    steps: [{turn_on: Cursor blink}, {turn_on: Underline}, {turn_off: Allow bold font}]
    verify: [{file: *terminal, contains: [cursorblinks=true, cursorunderline=true, disallowbold=true]}]
  - name: lxterminal/scrollback
    steps:
      - {click: Display, expect: {visible: Scrollback lines}}
      - type: {into: Scrollback lines, text: "5000"}
      - turn_on: Hide scroll bar
    verify: [{file: *terminal, contains: [scrollback=5000, hidescrollbar=true]}]
  - name: lxterminal/tabs
    steps:
      - {click: Display, expect: {visible: Tab panel position}}
      - select: {from: Tab panel position, option: Bottom}
      - type: {into: Default window size, text: "100"}
      - press: Tab
    verify: [{file: *terminal, contains: [tabpos=bottom, geometry_columns=100]}]
  - name: lxterminal/words
    steps:
      - {click: Advanced, expect: {visible: Select-by-word characters}}
      - type: {into: Select-by-word characters, text: A-Za-z_}
      - turn_on: Disable using Alt-n for tabs and menu
    verify: [{file: *terminal, contains: ["selchars=A-Za-z_", disablealt=true]}]
  - name: sqlitebrowser/edit-cell
    steps:
      - {click: Browse Data, expect: {visible: Rome}}
      - double_click: Rome
      - type: {text: Turin}
      - {press: Enter, expect: {gone: Rome}}
      - click: Write Changes
    verify:
      - {sql: select city from customers, database: &shop "sqlite:///${DIR}/work/shop.db", rows: [[Oslo], [Turin], [Lima]]}
  - name: sqlitebrowser/delete-table
    steps:
      - click: drafts
      - {click: Delete Table, expect: {visible: "Yes"}}
      - {click: "Yes", expect: {visible: Tables (1)}}
      - click: Write Changes
    verify: [{sql: select name from sqlite_master, database: *shop, rows: [[customers]]}]
  - name: sqlitebrowser/run-sql
    steps:
      - {click: Execute SQL, expect: {visible: SQL 1}}
      - click: {at: [280, 240]}
      - type: {text: "delete from customers where id = 2;"}
      - {press: F5, expect: {visible: Execution finished without errors}}
      - click: Write Changes
    verify: [{sql: select name from customers, database: *shop, rows: [[Ann], [Cy]]}]
  - name: sqlitebrowser/preferences
    steps:
      - {click: Edit, expect: {visible: Preferences}}
      - {click: Preferences, expect: {visible: Toolbar style}}
      - select: {from: Main Window, option: Only display the icon}
      - type: {into: Font size, text: "11"}
      - {click: Save, expect: {gone: Toolbar style}}
    verify: [{file: "${DIR}/.config/sqlitebrowser/sqlitebrowser.conf", contains: [toolbarStyle=0, fontsize=11]}]
  - name: sqlitebrowser/pragma
    steps:
      - {click: Edit Pragmas, expect: {visible: Auto Vacuum}}
      - type: {into: User Version, text: "7"}
      - click: Save
    verify: [{sql: select user_version from pragma_user_version, database: *shop, rows: [[7]]}]
  - name: calc/change-cell
    steps: [{type: {into: B3, text: "42"}}, {press: Enter}]
    verify: [{file: &stock "${DIR}/work/stock.csv", contains: "Apples,42"}]
  - name: calc/total
    steps:
      - type: {into: A5, text: Total}
      - type: {into: B5, text: "=B2+B3+B4"}
      - {press: Enter, expect: {value: {of: B5, is: "17"}}}
    verify: [{file: *stock, contains: "Total,17"}]
  - name: calc/sort
    steps:
      - click: Apples
      - {click: Data, expect: {visible: Pivot Table}}
      - {click: Sort Ascending, expect: {gone: Pivot Table}}
    verify: [{file: *stock, contains: "Apples,3\nFigs,9\nPears,5"}]
  - name: calc/delete-row
    steps:
      - click: Apples
      - {click: Sheet, expect: {visible: Delete Rows}}
      - {click: Delete Rows, expect: {gone: Apples}}
    verify: [{file: *stock, contains: "Pears,5\nFigs,9"}]
  - name: calc/replace
    steps:
      - {press: Control+h, expect: {visible: Match case}}
      - type: {into: Find, text: Figs}
      - type: {into: Replace, text: Dates}
      - turn_on: Entire cells
      - {click: Find Next}
      - {click: Replace, expect: {visible: Dates}}
      - {click: Close, expect: {gone: Match case}}
    verify: [{file: *stock, contains: "Dates,9"}]
