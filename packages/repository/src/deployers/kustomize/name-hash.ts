// What kustomize puts after the name of a generated object, and of every reference to it.
const HASH = "-[2456789bcdfghkmt]{10}";
const AT_END = new RegExp(`${HASH}$`);
const ANYWHERE = new RegExp(`${HASH}\\b`, "g");

export const withoutHash = (name: string): string => name.replace(AT_END, "");

export const hashesIn = (text: string): string[] => text.match(ANYWHERE) ?? [];
