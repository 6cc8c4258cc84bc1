import { parseArgs } from "node:util";
import { InputError } from "@kubekinds/codegen/internal";
import { build, UMBRELLAS } from "./build/index.js";
import { prebuild } from "./build/prebuild.js";
import { groupPackages } from "./workspace.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { check: { type: "boolean", default: false }, go: { type: "boolean", default: false } },
});
const [command, ...operands] = positionals;

try {
  if (command === "build") {
    await build(operands.length > 0 ? operands : [...groupPackages(), ...UMBRELLAS]);
  } else if (command === "prebuild") {
    await prebuild();
  } else if (command === "refresh" || command === "scaffold") {
    if (command === "refresh") await (await import("./refresh/index.js")).refresh(operands, values.go);
    (await import("./scaffold.js")).scaffold(values.check);
  } else {
    throw new InputError(
      "usage: groups build [PACKAGE...] | prebuild | refresh [--go] NAME FOLDER... | scaffold [--check]",
    );
  }
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
