// pnpm executable [parts | assemble]: builds the single executable in tarballs/executable. The parts need a built
// workspace and serve every platform, so the release workflow makes them once and only assembles on each.
import { join } from "node:path";
import { ROOT } from "../workspace.js";
import { assemble } from "./assemble.js";
import { writeParts } from "./parts.js";

const folder = join(ROOT, "tarballs/executable");
const step = process.argv[2];

if (step !== undefined && step !== "parts" && step !== "assemble") {
  console.error("usage: pnpm executable [parts | assemble]");
  process.exit(2);
}
if (step !== "assemble") await writeParts(folder);
console.log(step === "parts" ? folder : await assemble(folder));
