# Written by a model from screenshots, and not changed after their first run.
# apt-get install gedit thunar pcmanfm-qt juffed
programs:
  gedit: {app: [gedit, "${DIR}/work/list.txt"]}
  thunar: {app: [thunar, "${DIR}/work"]}
  pcmanfm: {app: [pcmanfm-qt, "${DIR}/work"]}
  juffed: {app: [juffed, "${DIR}/work/list.txt"]}
tasks:
  - name: gedit/replace
    steps:
      - {press: Control+h, expect: {visible: Replace with}}
      - type: {into: Find, text: apples}
      - type: {into: Replace with, text: plums}
      - turn_on: Match case
      - {click: Replace All, expect: {visible: plums 7}}
      - {click: Close, expect: {gone: Match case}}
      - click: Save
    verify: [{file: &list "${DIR}/work/list.txt", contains: "plums 3\npears 5\nplums 7"}]
  - name: gedit/rewrite
    steps: [{type: {text: Sold out}}, {click: Save}]
    verify: [{file: *list, contains: Sold out}]
  - name: gedit/delete-line
    steps: [{click: pears 5}, {press: Control+d, expect: {gone: pears 5}}, {click: Save}]
    verify: [{file: *list, contains: "apples 3\napples 7"}]
  - name: gedit/margin
    steps:
      - {press: F10, expect: {visible: Preferences}}
      - {click: Preferences, expect: {visible: Text Wrapping}}
      - turn_on: Display right margin at column
      - type: {into: Display right margin at column, text: "66"}
      - turn_off: Highlight current line
    verify:
      - file: &keys ${DIR}/.config/glib-2.0/settings/keyfile
        contains: [display-right-margin=true, "66", highlight-current-line=false]
  - name: gedit/line-numbers
    steps:
      - {press: F10, expect: {visible: Preferences}}
      - {click: Preferences, expect: {visible: Text Wrapping}}
      - turn_off: Display line numbers
      - turn_off: Highlight matching brackets
    verify: [{file: *keys, contains: [display-line-numbers=false, bracket-matching=false]}]
  - name: thunar/rename
    steps:
      - click: list.txt
      - {click: Edit, expect: {visible: Rename}}
      - {click: Rename, expect: {visible: Enter the new name}}
      - type: {into: Enter the new name, text: fruit.txt}
      - {click: Rename, expect: {gone: Enter the new name}}
    verify: [{file: "${DIR}/work/fruit.txt", contains: pears 5}]
  - name: thunar/rename-by-right-click
    steps:
      - {right_click: stock.csv, expect: {visible: Rename}}
      - {click: Rename, expect: {visible: Enter the new name}}
      - type: {into: Enter the new name, text: store.csv}
      - {press: Enter, expect: {gone: Enter the new name}}
    verify: [{file: "${DIR}/work/store.csv", contains: "Figs,9"}]
  - name: thunar/duplicate
    steps:
      - click: stock.csv
      - {click: Edit, expect: {visible: Duplicate}}
      - {click: Duplicate, expect: {gone: Make Link}}
    verify: [{file: "${DIR}/work/stock (copy 1).csv", contains: "Figs,9"}]
  - name: thunar/move
    steps:
      - {click: File, expect: {visible: Create Folder}}
      - {click: Create Folder, expect: {visible: Enter the name}}
      - type: {into: Enter the name, text: archive}
      - {click: Create, expect: {gone: Enter the name}}
      - {right_click: list.txt, expect: {visible: Cut}}
      - {click: Cut, expect: {gone: Send To}}
      - {double_click: archive, expect: {gone: shop.db}}
      - {press: Control+v, expect: {visible: list.txt}}
    verify: [{file: "${DIR}/work/archive/list.txt", contains: pears 5}]
  - name: thunar/copy-up
    steps:
      - click: list.txt
      - press: Control+c
      - {press: Alt+ArrowUp, expect: {gone: shop.db}}
      - {click: Edit, expect: {visible: Paste}}
      - {click: Paste, expect: {visible: list.txt}}
    verify: [{file: "${DIR}/list.txt", contains: pears 5}]
  - name: pcmanfm/rename
    steps:
      - {right_click: list.txt, expect: {visible: Rename}}
      - {click: Rename, expect: {gone: Compress}}
      - type: {text: fruit.txt}
      - press: Enter
    verify: [{file: "${DIR}/work/fruit.txt", contains: pears 5}]
  - name: pcmanfm/move
    steps:
      - {click: File, expect: {visible: Create New}}
      - {click: Create New, expect: {visible: Blank File}}
      - {click: Folder, expect: {visible: Please enter a new folder name}}
      - type: {into: Please enter a new folder name, text: archive}
      - {click: OK, expect: {gone: Please enter a new folder name}}
      - {right_click: stock.csv, expect: {visible: Cut}}
      - {click: Cut, expect: {gone: Compress}}
      - {double_click: archive, expect: {gone: shop.db}}
      - {press: Control+v, expect: {visible: stock.csv}}
    verify: [{file: "${DIR}/work/archive/stock.csv", contains: "Figs,9"}]
  - name: pcmanfm/copy-up
    steps:
      - {right_click: stock.csv, expect: {visible: Copy}}
      - {click: Copy, expect: {gone: Compress}}
      - {press: Alt+ArrowUp, expect: {gone: shop.db}}
      - {click: Edit, expect: {visible: Paste}}
      - {click: Paste, expect: {visible: stock.csv}}
    verify: [{file: "${DIR}/stock.csv", contains: "Figs,9"}]
  - name: pcmanfm/delete-and-rename
    steps:
      - {right_click: list.txt, expect: {visible: Delete}}
      - {click: Delete, expect: {visible: "Yes"}}
      - {click: "Yes", expect: {gone: list.txt}}
      - click: stock.csv
      - press: F2
      - type: {text: list.txt}
      - press: Enter
    verify: [{file: *list, contains: "Figs,9"}]
  - name: pcmanfm/copy-all
    steps:
      - {click: Edit, expect: {visible: Select All}}
      - {click: Select All, expect: {gone: Select All}}
      - {click: Edit, expect: {visible: Copy}}
      - {click: Copy, expect: {gone: Select All}}
      - {press: Alt+ArrowUp, expect: {gone: shop.db}}
      - {press: Control+v, expect: {visible: shop.db}}
    verify: [{file: "${DIR}/list.txt", contains: pears 5}, {file: "${DIR}/stock.csv", contains: Figs}]
  - name: juffed/remove-line
    steps:
      - click: pears 5
      - {click: Edit, expect: {visible: Remove lines}}
      - {click: Remove lines, expect: {gone: Duplicate text}}
      - click: Save
    verify: [{file: *list, contains: "apples 3\napples 7"}]
  - name: juffed/move-line
    steps:
      - {click: Search, expect: {visible: Go to line}}
      - {click: Go to line, expect: {visible: Cancel}}
      - type: {into: Go to line (1 - 4), text: "2"}
      - {click: OK, expect: {gone: Cancel}}
      - {click: Edit, expect: {visible: Move line up}}
      - {click: Move line up, expect: {gone: Duplicate text}}
      - press: Control+s
    verify: [{file: *list, contains: "pears 5\napples 3"}]
  - name: juffed/upper-case
    steps:
      - press: Control+a
      - {click: Edit, expect: {visible: UPPER CASE}}
      - {click: UPPER CASE, expect: {gone: Duplicate text}}
      - {click: File, expect: {visible: Save all}}
      - {click: Save, expect: {gone: Save all}}
    verify: [{file: *list, contains: "APPLES 3\nPEARS 5"}]
  - name: juffed/rename
    steps:
      - {click: File, expect: {visible: Rename}}
      - {click: Rename, expect: {visible: Input new file name}}
      - type: {into: Input new file name, text: fruit.txt}
      - {click: OK, expect: {gone: Input new file name}}
    verify: [{file: "${DIR}/work/fruit.txt", contains: pears 5}]
  - name: juffed/replace
    steps:
      - {press: Control+r, expect: {visible: Case sensitive}}
      - type: {into: Find, text: apples}
      - type: {into: Replace, text: plums}
      - {click: Replace all, expect: {visible: plums 7}}
      - click: Save
    verify: [{file: *list, contains: "plums 3\npears 5\nplums 7"}]
