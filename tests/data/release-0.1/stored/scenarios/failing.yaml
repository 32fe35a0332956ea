url: http://127.0.0.1:36973/
viewport: 320x200
steps:
  - {click: Delete, within: 200ms}
verify:
  - page: {visible: Deleted}
