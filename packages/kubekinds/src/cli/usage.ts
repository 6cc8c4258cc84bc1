import { type ParseArgsConfig, parseArgs } from "node:util";
import { didYouMean, nearest } from "@kubekinds/runtime/internal";

export const EXIT_INVALID = 1;
export const EXIT_USAGE = 2;

/** Bad arguments or unreadable input. The message is all that the user sees, and the exit status is 2. */
export class UsageError extends Error {}

type Options = NonNullable<ParseArgsConfig["options"]>;
export type Parsed<Given extends Options> = ReturnType<typeof parseArgs<{ options: Given; allowPositionals: true }>>;

export function parseOptions<const Given extends Options>(args: string[], options: Given): Parsed<Given> {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    const { message } = error as Error;
    const unknown = /^Unknown option '(.*?)'/.exec(message)?.[1];
    if (unknown === undefined) throw new UsageError(message);
    const known = Object.keys(options).map((name) => `--${name}`);
    throw new UsageError(`there is no option ${unknown}${didYouMean(nearest(unknown, known)) || "; see --help"}`);
  }
}

export function oneOf<const Choice extends string>(option: string, value: string, choices: readonly Choice[]): Choice {
  const choice = choices.find((candidate) => candidate === value);
  if (choice === undefined) throw new UsageError(`${option} is "${value}", but it takes one of ${choices.join(", ")}`);
  return choice;
}
