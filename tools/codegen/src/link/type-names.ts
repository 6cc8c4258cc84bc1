import pluralize from "pluralize";

const LONGEST_NAME = 100;

/** Any text as a part of an identifier. */
export function pascalCase(text: string): string {
  const words = text.slice(0, LONGEST_NAME).match(/[A-Za-z0-9]+/g) ?? [];
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
}

export function singular(word: string): string {
  // Only a plain plural: "TLS", "Status" and "Data" stay as they are.
  return /[a-z]s$/.test(word) && !/(?:[su]s|sis|Tls|Dns|Aws)$/.test(word) ? pluralize.singular(word) : word;
}

/**
 * Names for a nested type, best first: its field and the one above (`CanaryStep`), then more and more of its path.
 * `words` starts with the kind.
 */
export function* namesFor(words: readonly string[]): Generator<string> {
  // Nearly everything is under a spec, so the word tells nothing apart.
  const distinctive = words.filter((word, index) => word !== "Spec" || index === words.length - 1);
  const last = distinctive.at(-1) ?? "";
  for (let count = 2; count <= distinctive.length; count++) {
    const prefix = distinctive.slice(-count, -1).join("");
    yield last.startsWith(prefix) ? last : prefix + last;
  }
  yield words.join("");
}

/** Hands out names that collide neither as classes nor as interfaces: `IPool` is taken once `Pool` is. */
export class NameRegistry {
  readonly #taken = new Set<string>();
  readonly #counters = new Map<string, number>();

  /** Takes the first free candidate, or else the last one with a number. */
  claim(candidates: Iterable<string>): string {
    let name = "Type";
    for (const candidate of candidates) {
      name = (/^[A-Z]/.test(candidate) ? candidate : `Type${candidate}`).slice(0, LONGEST_NAME);
      if (this.take(name)) return name;
    }
    let counter = this.#counters.get(name) ?? 1;
    while (!this.take(`${name}${++counter}`));
    this.#counters.set(name, counter);
    return `${name}${counter}`;
  }

  /** False if the name is taken, or unfit for a type. */
  take(name: string): boolean {
    if (!/^[A-Z][A-Za-z0-9]*$/.test(name) || this.#taken.has(name) || this.#taken.has(`I${name}`)) return false;
    this.#taken.add(name).add(`I${name}`);
    return true;
  }
}
