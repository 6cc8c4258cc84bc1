import { parseArgs } from "node:util";
import { InputError } from "@kubekinds/codegen/internal";
import { groupNames } from "./workspace.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { check: { type: "boolean", default: false }, origin: { type: "string" } },
});
const [command, ...operands] = positionals;

async function main(): Promise<void> {
  if (command === "build") {
    const names = operands.length > 0 ? operands : [...groupNames(), "kubekinds"];
    await (await import("./build/group.js")).buildGroups(names.filter((name) => name !== "kubekinds"));
    if (names.includes("kubekinds")) await (await import("./build/catalog.js")).buildCatalog();
  } else if (command === "refresh" || command === "scaffold") {
    if (command === "refresh") await (await import("./refresh/index.js")).refresh(operands, values.origin);
    await (await import("./scaffold.js")).scaffold(values.check);
  } else {
    throw new InputError("usage: groups build [PACKAGE...] | refresh NAME FOLDER... | scaffold [--check]");
  }
}

try {
  await main();
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
