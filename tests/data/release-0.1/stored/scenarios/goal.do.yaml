# The steps that Claude took for each `do`. They are played in its place, with no model.
# Edit them freely. Delete a goal, and Claude is asked again.
format: 1
goals:
  - do: "Save the name ${who}"
    expect: {visible: Saved}
    steps:
      - type: {into: Name, text: "${who}"}
      - click: Save
        expect: {visible: Saved}
