// A release may write a Secret's value into an object that asks for a root or that a root reads, and so into its output.
import type { InputText, Origin } from "../documents/input-text.js";
import type { Ask } from "./root-tree.js";

/** For a root's name or a sentence, whose other words stay. */
export function redactWords(text: string, origin: Origin | undefined): string {
  return origin?.redactName ? text.replace(/\S+/g, origin.redactName) : text;
}

/** The origin, which now hides what `parent` does too. */
export function maskedLike(parent: Origin | undefined, origin: Origin | undefined): Origin | undefined {
  const { redact, redactName } = parent ?? {};
  if (!origin || !redact || !redactName) return origin;
  return {
    ...origin,
    redact: (text) => redact(origin.redact?.(text) ?? text),
    redactName: (name) => redactName(origin.redactName?.(name) ?? name),
  };
}

/** The origin of the object that asks, which also hides what those of the objects that its deployer read do. */
export function masksOfAsk({ known, answer }: Ask): Origin | undefined {
  const read = [...new Set(answer?.view.found)].map(({ originOf }) => originOf([]));
  return read.reduce((all, each) => maskedLike(each, all), known.originOf([]));
}

/** The output, whose name and fields now hide what `parent` does. */
export function withMasksOf(parent: Origin | undefined, output: InputText): InputText {
  const { name, trace } = output;
  if (!parent?.redact) return output;
  return { ...output, name: redactWords(name, parent), trace: trace && ((...at) => maskedLike(parent, trace(...at))) };
}
