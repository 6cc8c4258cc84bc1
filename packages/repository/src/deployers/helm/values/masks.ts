// Keeps the values that came from a Secret out of what a report says about a release's objects.
import { ensure } from "@kubekinds/cluster/internal";
import { exactJson, valueAt } from "@kubekinds/runtime/internal";
import type { Origin } from "../../../documents/input-text.js";
import { MASKED } from "../../../documents/secrets/mask.js";
import { redact, scalarsIn } from "../../redact.js";
import type { RenderedRelease } from "./chart.js";
import type { ReleaseValues } from "./release-values.js";

/** The values of these objects' data, as they are stored and as a template would decode them. */
export function storedValuesOf(objects: readonly unknown[] = []): string[] {
  const encoded = scalarsIn(objects.map((object) => valueAt(object, ["data"])));
  return [...encoded, ...encoded.map((text) => String(Buffer.from(text, "base64")))];
}

export function masksOf(
  { texts, names = [], stored = [] }: RenderedRelease,
  valuesOf: () => ReleaseValues,
): Pick<Origin, "redact" | "redactName"> {
  const valuesThatAre = (isSecret: boolean): unknown[] =>
    valuesOf().setters.flatMap((setter) => (!!setter.isSecret === isSecret ? setter.values : []));
  let [secrets, open]: [string[]?, string[]?] = [];
  const secretsOf = (): string[] => (secrets ??= [...scalarsIn(valuesThatAre(true)), ...stored]);
  const openWords = (): string[] => {
    const written = [...names, ...texts.values(), exactJson(valuesThatAre(false))];
    return [...new Set(written.join(" ").split(/\s+/))];
  };
  const shownNames = new Map<string, string>();
  return {
    // A value that is too short to be sought inside a text is still known as a whole.
    redact: (text) => (secretsOf().includes(text) ? MASKED : redact(text, secretsOf(), [])),
    redactName: (name) =>
      ensure(shownNames, name, () => {
        const isHidden = (harmless: string[]): boolean => redact(name, secretsOf(), harmless).includes(MASKED);
        if (!isHidden([])) return name;
        open ??= openWords();
        return isHidden(open) ? MASKED : name;
      }),
  };
}
