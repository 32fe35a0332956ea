// Writes one script for each entry point. They are committed, so that installing needs no Node.
import { build } from "esbuild";

const BANNER = "// Generated from js/src by `npm run build`. Do not edit.";
const shared = {
  outdir: "surefoot/_js",
  bundle: true,
  format: "iife",
  target: "es2022",
  charset: "utf8",
  // Python wraps each bundle and chooses its mode, so `strict` in tsconfig.json must add nothing.
  tsconfigRaw: {},
  banner: { js: BANNER },
  logLevel: "warning",
};

await build({
  ...shared,
  entryPoints: {
    hooks: "./js/src/hooks/main",
    startup: "./js/src/hooks/startup",
    clock: "./js/src/hooks/clock",
    recorder: "./js/src/recorder/main",
    timeline: "./js/src/timeline/main",
    sweep: "./js/src/sweep/main",
    sweep_hooks: "./js/src/sweep/hooks",
    run_viewer: "./js/src/viewer/run",
    suite_viewer: "./js/src/viewer/suite",
    sweep_viewer: "./js/src/viewer/sweep",
  },
});

// It is sent to each tab, and read again for each document.
await build({ ...shared, entryPoints: { observer: "./js/src/observer/main" }, minify: true });

// The finder reads the globals of the page that it is in, and no script may run in a snapshot. So
// the viewer runs it `with` the snapshot's window. It is minified, since each run's page holds it.
await build({
  ...shared,
  entryPoints: { picker: "./js/src/viewer/picker" },
  globalName: "exported",
  minify: true,
  banner: { js: `${BANNER}\nfunction pickerIn(view) { with (view) {` },
  footer: { js: "return exported.picker; } }" },
});
