import { parseArgs } from "node:util";
import { InputError } from "@kubekinds/codegen/internal";
import { groupPackages } from "./workspace.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { check: { type: "boolean", default: false } },
});
const [command, ...operands] = positionals;

async function main(): Promise<void> {
  if (command === "build") {
    await (await import("./build/index.js")).build(
      operands.length > 0 ? operands : [...groupPackages(), "cluster", "kubekinds"],
    );
  } else if (command === "prebuild") {
    await (await import("./build/prebuild.js")).prebuild();
  } else if (command === "refresh" || command === "scaffold") {
    if (command === "refresh") await (await import("./refresh/index.js")).refresh(operands);
    await (await import("./scaffold.js")).scaffold(values.check);
  } else {
    throw new InputError("usage: groups build [PACKAGE...] | prebuild | refresh NAME FOLDER... | scaffold [--check]");
  }
}

try {
  await main();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
