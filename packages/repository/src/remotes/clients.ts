// The programs that download for us. Unlike those that render, they have the user's environment.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { NotBuilt } from "../deployers/deployer.js";
import { BusyError, withRetries } from "../files/retry.js";
import { DOWNLOAD_SECONDS, inScratchFolder, type Outcome, runProgram } from "../programs.js";
import { MissingProgram } from "../usage-error.js";

/** @throws {Error} with the program's complaint, less any warnings before it. */
export function runClient(program: string, args: readonly string[]): Promise<Outcome> {
  return withRetries(async () => {
    const outcome = await runProgram(program, args, { env: process.env, seconds: DOWNLOAD_SECONDS });
    // Without one of the others, only a few downloads fail.
    if (!outcome) throw new (program === "helm" ? MissingProgram : Error)(`${program} is not on the PATH`);
    if (outcome.error === undefined) return outcome;
    const reason = outcome.error.replace(/^.*?(?:Error:|✗) /s, "");
    throw /(?: : |status code )(?:429|50[234])\b/.test(reason) ? new BusyError(reason) : new Error(reason);
  });
}

const TAG = /^v?(?:0|[1-9]\d*)(?:\.(?:0|[1-9]\d*)){2}(?:-[\dA-Za-z.-]+)?(?:\+[\dA-Za-z.-]+)?$/;
const CHOOSE = `{{ $best := "" }}{{ range .Values.tags }}{{ if semverCompare $.Values.range . }}
{{ if not $best }}{{ $best = . }}{{ else if gt ((semver .).Compare (semver $best)) 0 }}{{ $best = . }}{{ end }}
{{ end }}{{ end }}best: "{{ $best }}"`;

/** The highest version in a range. Flux, Argo CD and helm read ranges with one library, so helm is asked. */
export function highestIn(tags: readonly string[], range: string): Promise<string | undefined> {
  return inScratchFolder(async (folder) => {
    // Helm would fail at a prerelease with a leading zero or an empty part.
    const versions = tags.filter((tag) => TAG.test(tag) && !/-(?:[^+]*\.)?0\d+(?:[.+]|$)|[-+.]\.|\.(?:\+|$)/.test(tag));
    mkdirSync(join(folder, "templates"));
    writeFileSync(join(folder, "Chart.yaml"), "{apiVersion: v2, name: range, version: 1.0.0}");
    writeFileSync(join(folder, "values.yaml"), JSON.stringify({ range, tags: versions }));
    writeFileSync(join(folder, "templates/best.yaml"), CHOOSE);
    const { output } = await runClient("helm", ["template", folder]).catch((error) => {
      throw /constraint/.test(error.message) ? new NotBuilt("invalid", "that is no range of versions") : error;
    });
    return /best: "(.+)"/.exec(String(output))?.[1];
  });
}
