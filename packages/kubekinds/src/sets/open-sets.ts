// Checks of whole sets, as the pipeline takes them.
import type { Kind } from "@kubekinds/runtime";
import { formatField } from "@kubekinds/runtime/internal";
import type { Subject } from "../pipeline/objects/subject.js";
import type { KindSource } from "../pipeline/verdicts/kind-source.js";
import type { ObjectSet as PipelineSet, SetFinding } from "../pipeline/verdicts/object-set.js";
import { findingsOf } from "./findings-of.js";
import { KindLoader } from "./kind-loader.js";
import type { ObjectSource } from "./member.js";
import { ObjectSet } from "./object-set.js";
import type { SetOptions } from "./options.js";

export interface SetPlan {
  options: SetOptions;
  /** What stands behind every set. */
  context: Iterable<Subject>;
  kindSources: readonly KindSource[];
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

async function finish(set: ObjectSet, kinds: KindLoader): Promise<SetFinding[]> {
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
  const kinds = new KindLoader(kindSources);
  const context = new ObjectSet(options);
  for (const subject of given) {
    const { apiVersion, kind } = subject.identity;
    if (apiVersion && kind && !subject.skipped)
      context.add(subject.read(), subject, await kinds.load(apiVersion, kind));
    subject.release();
  }
  return () => {
    const set = new ObjectSet(options, context);
    return {
      add(object, subject, { issues, options: checked }) {
        const { apiVersion, kind } = subject.identity;
        if (!apiVersion || !kind || checked.partial) return;
        const source = checked.previous == null ? subject : new Change(subject, checked.previous);
        const add = (definition?: Kind): void =>
          void set.add(object, source, definition, subject.skipped ? undefined : issues);
        const known = kinds.get(apiVersion, kind);
        // Waiting for a promise costs as much as indexing the object, so only the first of a kind does.
        return known ? add(known) : kinds.load(apiVersion, kind, checked.kinds ?? []).then(add);
      },
      finish: () => finish(set, kinds),
    };
  };
}
