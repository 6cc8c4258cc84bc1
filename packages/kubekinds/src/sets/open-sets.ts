// Checks of whole sets, as the pipeline takes them.
import type { Kind } from "@kubekinds/runtime";
import { formatField } from "@kubekinds/runtime/internal";
import { loadKind } from "../check/load-checker.js";
import type { Subject } from "../pipeline/objects/subject.js";
import type { KindSource } from "../pipeline/verdicts/kind-source.js";
import type { ObjectSet as PipelineSet, SetFinding } from "../pipeline/verdicts/object-set.js";
import type { KindLoader } from "./admission/load.js";
import { findingsOf } from "./findings-of.js";
import type { ObjectSource } from "./member.js";
import { ObjectSet } from "./object-set.js";
import type { SetOptions } from "./options.js";

export interface SetPlan {
  options: SetOptions;
  /** What stands behind every set. */
  context: Iterable<Subject>;
  kindSources: readonly KindSource[];
}

class Kinds implements KindLoader {
  readonly #loaded: Map<string, Kind | undefined> = new Map();

  constructor(private readonly sources: readonly KindSource[]) {}

  get(apiVersion: string, kind: string): Kind | undefined {
    return this.#loaded.get(`${apiVersion} ${kind}`);
  }

  async load(apiVersion: string, kind: string): Promise<Kind | undefined> {
    const type = `${apiVersion} ${kind}`;
    if (!this.#loaded.has(type)) {
      let kinds: readonly Kind[] | undefined;
      for (const source of this.sources) kinds ??= await source.find(apiVersion, kind);
      this.#loaded.set(type, await loadKind({ apiVersion, kind }, kinds));
    }
    return this.#loaded.get(type);
  }

  of({ identity: { apiVersion, kind } }: Subject): Promise<Kind | undefined> | undefined {
    return apiVersion && kind ? this.load(apiVersion, kind) : undefined;
  }
}

/** A subject with the object that it replaces. */
class Change implements ObjectSource {
  constructor(
    readonly subject: Subject,
    private readonly previous: unknown,
  ) {}

  read(): unknown {
    return this.subject.read();
  }

  readPrevious(): unknown {
    return this.previous;
  }
}

function subjectOf(source: ObjectSource): Subject {
  return source instanceof Change ? source.subject : (source as Subject);
}

async function finish(set: ObjectSet, kinds: Kinds): Promise<SetFinding[]> {
  const admit = set.isGoverned ? await (await import("./admission/load.js")).loadAdmission(set, kinds) : undefined;
  const judged = set.members.filter(({ source }) => !subjectOf(source).skipped);
  return judged.flatMap((member) =>
    findingsOf(member, set, admit).map(({ related, ...issue }) => ({
      subject: subjectOf(member.source),
      issue: { ...issue, field: formatField(issue.path) },
      ...(related && { related: { subject: subjectOf(related.member.source), path: related.path } }),
    })),
  );
}

/** Indexes the context once, and gives what opens each set. */
export async function setOpener({ options, context: given, kindSources }: SetPlan): Promise<() => PipelineSet> {
  const kinds = new Kinds(kindSources);
  const context = new ObjectSet(options);
  for (const subject of given) {
    if (!subject.skipped) context.add(subject.read(), subject, await kinds.of(subject));
    subject.release();
  }
  return () => {
    const set = new ObjectSet(options, context);
    return {
      async add(object, subject, { issues, options: { previous, partial } }) {
        if (partial) return;
        const source = previous == null ? subject : new Change(subject, previous);
        set.add(object, source, await kinds.of(subject), subject.skipped ? undefined : issues);
      },
      finish: () => finish(set, kinds),
    };
  };
}
