# Written by a model from screenshots, and not changed after their first run.
# apt-get install geany xfce4-terminal qterminal libreoffice-writer libreoffice-gtk3
programs:
  geany: {app: [geany, "${DIR}/work/list.txt"]}
  xfce: {app: [xfce4-terminal, --preferences]}
  qterminal:
    app: [qterminal]
    first:
      - {click: File, expect: {visible: Preferences}}
      - {click: Preferences, expect: {visible: Color scheme}}
    last: [{click: OK, expect: {gone: Bookmarks}}]
  writer:
    app: [lowriter, --nologo, --norestore, "${DIR}/work/list.txt"]
    first: [{wait: {visible: pears 5}, within: 60s}]
    last:
      - {press: Control+s, expect: {visible: Use Text Format}}
      - {click: Use Text Format, expect: {gone: Use ODF Format}}
tasks:
  - name: geany/replace
    steps:
      - {click: Search, expect: {visible: Find in Files}}
      - {click: Replace, expect: {visible: Replace with}}
      - type: {into: Search for, text: pears}
      - type: {into: Replace with, text: limes}
      - turn_on: Case sensitive
      - {click: Replace All, expect: {visible: In Document}}
      - {click: In Document, expect: {visible: limes 5}}
      - press: Control+s
    verify: [{file: &list "${DIR}/work/list.txt", contains: "apples 3\nlimes 5"}]
  - name: geany/upper-case
    steps:
      - {click: Edit, expect: {visible: Select All}}
      - {click: Select All, expect: {gone: Select All}}
      - {click: Edit, expect: {visible: Format}}
      - {click: Format, expect: {visible: Toggle Case of Selection}}
      - {click: Toggle Case of Selection, expect: {visible: PEARS 5}}
      - click: Save
    verify: [{file: *list, contains: "APPLES 3\nPEARS 5"}]
  - name: geany/delete-line
    steps:
      - click: pears 5
      - {press: Control+k, expect: {gone: pears 5}}
      - press: Control+s
    verify: [{file: *list, contains: "apples 3\napples 7"}]
  - name: geany/shutdown
    steps:
      - {click: Edit, expect: {visible: Preferences}}
      - {click: Preferences, expect: {visible: Confirm exit}}
      - turn_on: Confirm exit
      - turn_off: Save window position
      - {click: OK, expect: {gone: Confirm exit}}
    verify:
      - file: &geany ${DIR}/.config/geany/geany.conf
        contains: [pref_main_confirm_exit=true, pref_main_save_winpos=false]
  - name: geany/editor
    steps:
      - {press: Control+Alt+p, expect: {visible: Keybindings}}
      - {click: Editor, expect: {visible: Code folding}}
      - turn_off: Code folding
      - type: {into: Line breaking column, text: "90"}
      - type: {into: Comment toggle marker, text: "@@"}
      - {click: OK, expect: {gone: Code folding}}
    verify: [{file: *geany, contains: [use_folding=false, line_break_column=90, comment_toggle_mark=@@]}]
  - name: xfce/title
    steps: [{type: {into: Initial title, text: Work}}, {turn_on: Run command as login shell}]
    verify:
      - file: &xfce ${DIR}/.config/xfce4/terminal/terminalrc
        contains: [TitleInitial=Work, CommandLoginShell=TRUE]
  - name: xfce/scrolling
    steps:
      - type: {into: Scrollback, text: "2500"}
      - turn_off: Scroll on keystroke
      - turn_on: Scroll on output
    verify: [{file: *xfce, contains: [ScrollingLines=2500, ScrollingOnKeystroke=FALSE, ScrollingOnOutput=TRUE]}]
  - name: xfce/cursor
    steps: [{select: {from: Cursor shape, option: Underline}}, {turn_on: Cursor blinks}]
    verify: [{file: *xfce, contains: [CURSOR_SHAPE_UNDERLINE, MiscCursorBlinks=TRUE]}]
  - name: xfce/new-windows
    steps:
      - {click: Appearance, expect: {visible: Opening New Windows}}
      - type: {into: Default geometry, text: "120"}
      - turn_on: Display toolbar in new windows
    verify: [{file: *xfce, contains: [MiscDefaultGeometry=120x24, MiscToolbarDefault=TRUE]}]
  - name: xfce/wide
    steps:
      - {click: Compatibility, expect: {visible: Delete key generates}}
      - select: {from: Ambiguous-width characters, option: Wide}
    verify: [{file: *xfce, contains: CHARACTERS_WIDE}]
  - name: qterminal/tabs
    steps: [{select: {from: Tabs position, option: Bottom}}, {turn_on: Hide tab bar with only one tab}]
    verify:
      - file: &qterminal ${DIR}/.config/qterminal.org/qterminal.ini
        contains: [TabsPosition=1, HideTabBarWithOneTab=true]
  - name: qterminal/colours
    steps: [{select: {from: Color scheme, option: Solarized}}]
    verify: [{file: *qterminal, contains: "colorScheme=Solarized\n"}]
  - name: qterminal/history
    steps:
      - {click: Behavior, expect: {visible: Unlimited history}}
      - type: {into: History size (in lines), text: "4000"}
      - turn_on: Confirm multiline paste
    verify: [{file: *qterminal, contains: [HistoryLimitedTo=4000, ConfirmMultilinePaste=true]}]
  - name: qterminal/unlimited
    steps:
      - {click: Behavior, expect: {visible: Unlimited history}}
      - turn_on: Unlimited history
      - turn_on: Open new terminals in current working directory
    verify: [{file: *qterminal, contains: [HistoryLimited=false, UseCWD=true]}]
  - name: qterminal/dropdown
    steps:
      - {click: Dropdown, expect: {visible: Show on start}}
      - turn_off: Show on start
      - type: {into: Height, text: "60"}
    verify: [{file: *qterminal, contains: [ShowOnStart=false, Height=60]}]
  - name: writer/append
    steps: [{press: Control+End}, {type: {text: " and figs"}, expect: {visible: and figs}}]
    verify: [{file: *list, contains: apples 7 and figs}]
  - name: writer/replace
    steps:
      - {click: Edit, expect: {visible: Find and Replace}}
      - {click: Find and Replace, expect: {visible: Match case}}
      - type: {into: Find, text: pears}
      - type: {into: Replace, text: dates}
      - turn_on: Whole words only
      - click: Find Next
      - click: Replace
      - {click: Close, expect: {visible: dates 5}}
    verify: [{file: *list, contains: dates 5}]
  - name: writer/rewrite
    steps:
      - {click: Edit, expect: {visible: Select All}}
      - {click: Select All, expect: {gone: Select All}}
      - {type: {text: Sold out}, expect: {gone: pears 5}}
    verify: [{file: *list, contains: Sold out}]
  - name: writer/end-of-line
    steps:
      - click: pears 5
      - press: End
      - {type: {text: "0"}, expect: {visible: pears 50}}
    verify: [{file: *list, contains: pears 50}]
  - name: writer/undo
    steps:
      - press: Control+a
      - {press: Delete, expect: {gone: pears 5}}
      - {click: Undo, expect: {visible: pears 5}}
      - press: Control+End
      - {type: {text: "5"}, expect: {visible: apples 75}}
    verify: [{file: *list, contains: "pears 5\napples 75"}]
