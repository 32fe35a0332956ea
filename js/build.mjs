// Writes one script for each entry point. They are committed, so that installing needs no Node.
import { build } from "esbuild";

await build({
  entryPoints: {
    observer: "./js/src/observer/main",
    hooks: "./js/src/hooks/main",
    startup: "./js/src/hooks/startup",
    recorder: "./js/src/recorder/main",
    timeline: "./js/src/timeline/main",
    sweep: "./js/src/sweep/main",
    sweep_hooks: "./js/src/sweep/hooks",
    run_viewer: "./js/src/viewer/run",
    suite_viewer: "./js/src/viewer/suite",
    sweep_viewer: "./js/src/viewer/sweep",
  },
  outdir: "surefoot/_js",
  bundle: true,
  format: "iife",
  target: "es2022",
  charset: "utf8",
  // Python wraps each bundle and chooses its mode, so `strict` in tsconfig.json must add nothing.
  tsconfigRaw: {},
  banner: { js: "// Generated from js/src by `npm run build`. Do not edit." },
  logLevel: "warning",
});
