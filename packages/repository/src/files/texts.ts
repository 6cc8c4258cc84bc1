import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isInForeignTemplate } from "../applies/kustomize-use.js";
import { NOT_A_MANIFEST } from "../documents/find-documents.js";
import { findManifests } from "../documents/find-manifests.js";
import type { InputText } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import { TEMPLATES } from "../documents/templates.js";
import { UsageError } from "../usage-error.js";
import { EncodingError } from "./decode-text.js";
import { findInputs, type Input, MODULE, readInput } from "./files.js";

const UNRUN_MODULE = "a module, which runs only if the command line of validate or render names it";

/** The Chart.yaml of the chart that has the file among its templates. */
export function chartOf(path: string): string | undefined {
  for (let folder = dirname(resolve(path)); folder !== dirname(folder); folder = dirname(folder)) {
    const chart = join(folder, "../Chart.yaml");
    if (basename(folder) === "templates" && existsSync(chart)) return chart;
  }
}

/** A file that cannot be read gets an entry in the report, and hides no other. */
export async function readText(input: Input): Promise<InputText> {
  const { name, path, discovered, top } = input;
  try {
    const text = await readInput(input);
    if (MODULE.test(name)) {
      const [status, reason] = discovered
        ? (["skipped", UNRUN_MODULE] as const)
        : (["error", `${name} is ${UNRUN_MODULE}`] as const);
      return { name, text: "", top, unread: { status, reason, isModule: true } };
    }
    // A file in a chart's templates folder may parse as YAML and still not be what the cluster will get.
    const isTemplate = discovered && path !== undefined && text.includes("{{") && chartOf(path);
    return {
      name,
      text,
      discovered,
      top,
      ...(isTemplate && { unread: { status: "skipped", reason: TEMPLATES.helm } }),
    };
  } catch (error) {
    const { message, cause } = error as UsageError;
    const isOtherData = discovered && cause instanceof EncodingError && !/apiVersion/i.test(cause.readable);
    return {
      name,
      text: "",
      top,
      unread: isOtherData ? { status: "skipped", reason: NOT_A_MANIFEST } : { status: "error", reason: message },
    };
  }
}

/** The texts of files, folders, globs or standard input. */
export async function readTexts(args: string[]): Promise<InputText[]> {
  const texts: InputText[] = [];
  for (const input of await findInputs(args)) texts.push(await readText(input));
  return texts;
}

/**
 * The manifests of texts that have no place in a report, such as those of --crd.
 *
 * @throws {UsageError} at a file that cannot be read, or the first fault in a text.
 */
export function* soundManifests(
  texts: Iterable<InputText>,
  repeatedKeys: "error" | "warning" = "error",
): Generator<Manifest> {
  for (const input of texts) {
    if (input.unread?.status === "error") throw new UsageError(input.unread.reason);
    for (const manifest of findManifests(input)) {
      const problem = manifest.problems.find(
        (each) =>
          each.code !== "duplicate" ||
          (repeatedKeys === "error" && !each.isSameValue && !isInForeignTemplate(each, manifest)),
      );
      const position = problem && manifest.view?.map.position(problem.offset);
      if (position) throw new UsageError(`${input.name}:${position.line}:${position.column}: ${problem.message}`);
      yield manifest;
    }
  }
}
