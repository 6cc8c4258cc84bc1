// --previous and --base: gives the pipeline the earlier version of each object.
import { existsSync, statSync } from "node:fs";
import { relative } from "node:path";
import type { InputText } from "../../pipeline/documents/input-text.js";
import { findSubjects } from "../../pipeline/objects/find-subjects.js";
import type { Subject } from "../../pipeline/objects/subject.js";
import type { PipelineOptions } from "../../pipeline/options.js";
import { DEFAULT_NAMESPACE } from "../../sets/options.js";
import { readText, soundSubjects } from "../inputs/texts.js";
import type { Settings } from "../options/settings.js";
import { printable } from "../terminal.js";
import { UsageError } from "../usage.js";
import { type Loader, readBase, realName } from "./base.js";
import { keyOf, metadataOf, PreviousObjects } from "./pairing.js";
import { isRecreated } from "./recreated.js";

export interface Current {
  /** The files that the run was given, and what it checks after any rendering. */
  written: readonly InputText[];
  inputs: readonly InputText[];
  load: Loader;
}

const identityOf = ({ identity }: Subject): string => `${keyOf(identity)} ${identity.namespace}`;

/** Tells whether an earlier object's file or root still has it. Each is read at most once, and only when asked about. */
function placeChecker(inputs: readonly InputText[]): (earlier: Subject) => Promise<boolean> {
  const byName = new Map(inputs.map((input) => [realName(input.name), input]));
  const contents = new Map<string, Set<string>>();
  return async (earlier) => {
    const { name } = earlier.input;
    if (!contents.has(name)) {
      const isFile = existsSync(name) && statSync(name, { bigint: true }).isFile();
      const input = byName.get(name) ?? (isFile && (await readText({ name, path: name, discovered: true })));
      contents.set(name, new Set(input ? [...findSubjects(input)].map(identityOf) : []));
    }
    return !!contents.get(name)?.has(identityOf(earlier));
  };
}

/** A fault in an earlier commit cannot be corrected now, so its object just counts as new. */
function* readableSubjects(texts: InputText[]): Generator<Subject> {
  for (const text of texts) for (const subject of findSubjects(text)) if (subject.hasValue) yield subject;
}

async function readPrevious({ previous, base, render, paths }: Settings, current: Current): Promise<InputText[]> {
  if (base !== undefined && previous.length > 0) throw new UsageError("--previous and --base exclude each other");
  if (base !== undefined) return readBase(base, current.written, current.load, render);
  if (previous.includes("-") && (paths.length === 0 || paths.includes("-")))
    throw new UsageError("standard input can hold the manifests or the previous ones, but not both");
  return current.load(previous);
}

export async function findPrevious(settings: Settings, current: Current): Promise<PipelineOptions["previous"]> {
  const texts = await readPrevious(settings, current);
  for (const { name } of texts.filter(({ rootIssue }) => rootIssue))
    process.stderr.write(
      `kubekinds: the earlier ${printable(relative("", name))} was not built, so its objects may count as new\n`,
    );
  const namespace = settings.namespace ?? DEFAULT_NAMESPACE;
  const objects =
    settings.base === undefined
      ? new PreviousObjects(soundSubjects(texts, settings.repeatedKeys), { namespace })
      : new PreviousObjects(readableSubjects(texts), { namespace, isStillInPlace: placeChecker(current.inputs) });
  return (object, subject) => (metadataOf(object).name && !isRecreated(object) ? objects.find(subject) : undefined);
}
