// No tool can answer the chooser of `showOpenFilePicker`. After an input it is therefore replaced
// by that of a file field, and the page gets handles that it can read but not write.

import { CHANGED, captureCause, current, reacted } from "./attribution";
import { apply, listen, NativePromise, now, wrap } from "./builtins";

/** A browser opens a chooser only this soon after an input. */
const ACTIVATION_MS = 5000;

/** A field that is not in the page must be kept until its chooser has answered. */
let field: HTMLInputElement;

function handleFor(file: File) {
  const permission = async ({ mode = "read" } = {}) => (mode === "read" ? "granted" : "denied");
  const own = {
    kind: "file",
    name: file.name,
    getFile: async () => file,
    queryPermission: permission,
    requestPermission: permission,
  };
  return Object.setPrototypeOf(own, FileSystemFileHandle.prototype);
}

wrap(window, "showOpenFilePicker", (method, self, rest) => {
  if (now() - current.actedAt > ACTIVATION_MS) return apply(method, self, rest);
  const resume = captureCause();
  return new NativePromise((resolve, reject) => {
    field = document.createElement("input");
    field.type = "file";
    listen(field, "change", () => {
      resume();
      reacted(CHANGED);
      resolve([handleFor(field.files![0])]);
    });
    listen(field, "cancel", () => reject(new DOMException("No file was chosen.", "AbortError")));
    field.click();
  });
});
