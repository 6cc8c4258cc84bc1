import { packageOf } from "@kubekinds/cluster/internal";
import { type Manifest, printable, UsageError } from "@kubekinds/repository/internal";
import { readTexts, soundManifests } from "@kubekinds/repository/internal/files";
import { isObject } from "@kubekinds/runtime/internal";
import { countComments, splitDocuments } from "@kubekinds/yaml/internal";
import { count } from "../terminal.js";
import { parseOptions } from "../usage.js";
import { countNulls } from "./literal.js";
import { type Converted, type KubernetesObject, printModule } from "./module.js";

const HELP = `Usage: kubekinds convert [FILE | FOLDER | GLOB | -]... > objects.ts

Prints a TypeScript module with a constant for each object in the YAML or JSON, and the list of
them as its default export. Reads standard input if no path is given. Standard error says which
packages the module imports, and how many comments could not be carried over.
`;

function isManifest(value: unknown): value is KubernetesObject {
  return isObject(value) && typeof value.apiVersion === "string" && typeof value.kind === "string";
}

function objectOf(written: Manifest): KubernetesObject {
  const value = written.read();
  const place = `${written.input.name}:${written.line}`;
  if (!isManifest(value)) throw new UsageError(`${place}: this is not an object with an apiVersion and a kind`);
  return value;
}

export async function runConvert(args: string[]): Promise<number> {
  const { values, positionals } = parseOptions(args, { help: { type: "boolean", short: "h" } });
  if (values.help) {
    process.stdout.write(HELP);
    return 0;
  }
  const objects: Converted[] = [];
  const notes = new Set<string>();
  let comments = 0;
  for (const input of await readTexts(positionals)) {
    const before = objects.length;
    // Converting what can be read of a broken file would lose the rest in silence.
    for (const written of soundManifests([input])) {
      if (written.skipped) {
        notes.add(`Skipped ${input.name}: ${written.skipped}.`);
        continue;
      }
      const manifest = objectOf(written);
      const group = packageOf(manifest);
      const source = group ? { from: `@kubekinds/${group}`, name: manifest.kind } : undefined;
      if (!source) notes.add(`No package has ${manifest.apiVersion} ${manifest.kind}, so it stays a plain object.`);
      objects.push({ manifest, source });
    }
    if (objects.length > before) for (const source of splitDocuments(input.text)) comments += countComments(source);
  }
  if (objects.length === 0) {
    throw new UsageError(["found no manifests to convert", ...notes].join("\n"));
  }
  process.stdout.write(printModule(objects));
  const packages = new Set(objects.flatMap(({ source }) => source?.from ?? []));
  if (packages.size > 0) notes.add(`The module imports ${[...packages].sort().join(" ")}`);
  const nulls = countNulls(objects.map(({ manifest }) => manifest));
  if (nulls > 0)
    notes.add(`Kept ${count(nulls, "null")} as "null as never". A field that is null can usually be deleted.`);
  notes.add(`Converted ${count(objects.length, "object")}; ${count(comments, "comment")} could not be carried over.`);
  process.stderr.write([...notes].map((note) => `${printable(note)}\n`).join(""));
  return 0;
}
