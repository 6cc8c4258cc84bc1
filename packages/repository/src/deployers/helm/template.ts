// One run of `helm template`, in a scratch folder and with no cluster, settings or network.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { ensure } from "@kubekinds/cluster/internal";
import { exactJson } from "@kubekinds/runtime/internal";
import { toYaml } from "@kubekinds/yaml";
import { inScratchFolder, type Outcome, runProgram } from "../../programs.js";
import { MissingProgram } from "../../usage-error.js";
import { confinedTo, NotBuilt } from "../deployer.js";
import type { SourceFiles } from "../source-files.js";
import type { ChartCluster } from "./cluster.js";
import type { ValuesLayer } from "./values/layers.js";

/** Helm takes its files first, and then each of these flags, wherever they stand. */
const FLAG_ORDER = ["set", "set-string"];
/** Linux takes no longer one. */
const MAX_ARGUMENT_BYTES = 2 ** 17 - 1;

export interface Invocation {
  name: string;
  archive: Buffer;
  flags: readonly string[];
  layers: readonly ValuesLayer[];
}

const fitsArgument = (text: string): boolean => !text.includes("\0") && Buffer.byteLength(text) < MAX_ARGUMENT_BYTES;

export function filesAmong(layers: readonly ValuesLayer[]): string[] {
  return layers.flatMap((layer) => ("file" in layer ? layer.file : []));
}

/** A file of values for helm, which reads every number as a float. One that is not finite becomes null. */
export function valuesText(values: object): string {
  return toYaml(JSON.parse(exactJson(values)));
}

/** Whether helm can be given the layers as they are, and would keep their order. */
export function suitsHelm(layers: readonly ValuesLayer[]): boolean {
  const ranks = layers.map((layer) => ("flag" in layer ? FLAG_ORDER.indexOf(layer.flag) : -1));
  return (
    ranks.every((rank, index) => rank >= (ranks[index - 1] ?? -1)) &&
    layers.every((layer) => !("flag" in layer) || fitsArgument(`--${layer.flag}=${layer.argument}`))
  );
}

/** Helm 4 applies on the server's side. */
export async function isHelm4(outcomes: ChartCluster["outcomes"]): Promise<boolean> {
  const ask = (scratch: string): Promise<Outcome | undefined> =>
    runProgram("helm", ["version", "--short"], confinedTo(scratch, false));
  const outcome = await ensure(outcomes, "version", () => inScratchFolder(ask));
  return /^v(?:[4-9]|\d\d)/.test(String(outcome?.output));
}

/** @throws {NotBuilt} at a values file that cannot be read. */
export async function helmTemplate(
  { name, archive, flags: given, layers }: Invocation,
  sources: SourceFiles,
  outcomes: ChartCluster["outcomes"],
): Promise<Outcome> {
  let count = 0;
  // Helm's errors name a file of the repository by its number among them.
  const files = layers.flatMap((layer, index): [string, string | Buffer][] => {
    if ("file" in layer) return [[`values-${count++}`, sources.bytes(layer.file)]];
    return "values" in layer ? [[`inline-${index}`, valuesText(layer.values)]] : [];
  });
  const flags = [...given, ...layers.flatMap((layer) => ("flag" in layer ? `--${layer.flag}=${layer.argument}` : []))];
  if (![name, ...flags].every(fitsArgument))
    throw new NotBuilt("invalid", "one of its settings is no text that helm takes");
  const run = async (scratch: string): Promise<Outcome | undefined> => {
    const write = (file: string, content: string | Buffer): string => {
      writeFileSync(join(scratch, file), content);
      return join(scratch, file);
    };
    // The flag takes a list, as a line of CSV.
    const values = files.map((file) => `--values="${write(...file).replaceAll('"', '""')}"`);
    const args = ["template", ...values, ...flags, "--", name, write("chart.tgz", archive)];
    const outcome = await runProgram("helm", args, confinedTo(scratch, false));
    return outcome && { ...outcome, error: outcome.error?.replaceAll(scratch + sep, "") };
  };
  const digest = createHash("sha256")
    .update(archive)
    .update(JSON.stringify([name, flags, files.map(String)]));
  const outcome = await ensure(outcomes, digest.digest("hex"), () => inScratchFolder(run));
  if (!outcome) throw new MissingProgram("helm is not on the PATH, and a chart needs it");
  return outcome;
}
