// Reads a JSON list of [before, after] PNG paths, and prints whether each pair differs.
import { readFileSync } from "node:fs";
import pixelmatch from "pixelmatch";
import { PNG } from "pngjs";

const differ = (paths) => {
  const [a, b] = paths.map((path) => PNG.sync.read(readFileSync(path)));
  if (a.width !== b.width || a.height !== b.height) return true;
  return pixelmatch(a.data, b.data, null, a.width, a.height) > 0;
};
console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(differ)));
