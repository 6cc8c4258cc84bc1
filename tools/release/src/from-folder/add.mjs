// Adds packages from the tarballs beside this file to the project in the working folder.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";

const USAGE = "Usage: node add.mjs npm|pnpm NAME... [OPTION...]\nA name is such as kubekinds or apps-v1.";

function fail(message) {
  console.error(message);
  process.exit(2);
}

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
/** By name, each package's `file` and the names of those that it `needs`. */
const packages = new Map(Object.entries(readJson(new URL("packages.json", import.meta.url))));

function fullName(name) {
  const found = [name, `@kubekinds/${name}`].find((candidate) => packages.has(candidate));
  return found ?? fail(`There is no tarball of ${name}. The packages are ${[...packages.keys()].join(", ")}.`);
}

function specOf(name) {
  const path = fileURLToPath(new URL(packages.get(name).file, import.meta.url));
  return `file:${relative(".", path).replaceAll("\\", "/")}`;
}

/** What the packages need, but for what the project has. To add that again might move it to `devDependencies`. */
function missingFor(names) {
  const all = new Set(names);
  for (const name of all) for (const needed of packages.get(name).needs) all.add(needed);
  const { dependencies, devDependencies } = readJson("package.json");
  const listed = { ...dependencies, ...devDependencies };
  return [...all].filter((name) => !names.includes(name) && listed[name] !== specOf(name));
}

const [manager, ...args] = process.argv.slice(2);
const firstOption = args.findIndex((arg) => arg.startsWith("-"));
const options = firstOption < 0 ? [] : args.splice(firstOption);
if (!["npm", "pnpm"].includes(manager) || args.length === 0) fail(USAGE);
if (!existsSync("package.json")) fail("There is no package.json here. Run this in your project's folder.");

const names = args.map(fullName);
// npm follows a tarball to those beside it. pnpm takes only what the project lists.
const specs = [...names, ...(manager === "pnpm" ? missingFor(names) : [])].map(specOf);
// On Windows both managers are scripts, which only a shell can start.
const shell = process.platform === "win32";
const words = ["add", ...specs, ...options].map((word) => (shell ? `"${word}"` : word));
const { status, error } = spawnSync(manager, words, { stdio: "inherit", shell });
if (error) fail(`Cannot run ${manager}: ${error.message}`);
process.exitCode = status ?? 1;
