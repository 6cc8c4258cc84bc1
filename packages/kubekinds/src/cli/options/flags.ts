import type { ParseArgsConfig } from "node:util";
import { UsageError } from "@kubekinds/repository/internal";
import { oneOf, parseOptions } from "../usage.js";
import { anchorGlob, faultOfRule, flagOf, isRepeatable, type Option } from "./option.js";
import { OPTIONS } from "./table.js";

export interface Flags {
  help: boolean;
  paths: string[];
  /** By their keys in the table. Only the options that were given. */
  given: Record<string, unknown>;
}

function readEntry(flag: string, item: string, { booleans, value = "NAME=VALUE" }: Option): [string, unknown] {
  const [, name, text] = /^([^=]+)=(.*)$/s.exec(item) ?? [];
  // The item is not quoted, because it may be a password whose name was forgotten.
  if (name === undefined || text === undefined) throw new UsageError(`${flag} takes ${value}`);
  return [name, booleans ? oneOf(`${flag} ${name}`, text.toLowerCase(), ["true", "false"]) === "true" : text];
}

/** `code=deprecated,kind=Pod`, or a code alone. */
function readRule(flag: string, text: string, option: Option): object {
  const entries = text.split(",").map((part) => readEntry(flag, part.includes("=") ? part : `code=${part}`, option));
  const rule = Object.fromEntries(entries) as Record<string, string>;
  const fault = faultOfRule(rule);
  if (fault) throw new UsageError(`${flag}: ${fault}`);
  return { ...rule, place: { file: "<command line>", line: 1 } };
}

function readFlag(flag: string, given: string | boolean | (string | boolean)[], option: Option): unknown {
  if (typeof given === "boolean") return given;
  if (typeof given === "string") return option.choices ? oneOf(flag, given, option.choices) : given;
  const texts = given.map(String);
  if (option.type === "rules") return texts.map((text) => readRule(flag, text, option));
  if (option.glob) return texts.map(anchorGlob);
  const items = option.commas ? texts.flatMap((text) => text.match(/[^,\s]+/g) ?? []) : texts;
  if (option.choices) for (const item of items) oneOf(flag, item, option.choices);
  return option.type === "map" ? Object.fromEntries(items.map((item) => readEntry(flag, item, option))) : items;
}

export function readFlags(args: string[], options: Record<string, Option> = OPTIONS): Flags {
  const rows = Object.entries(options);
  const flags: NonNullable<ParseArgsConfig["options"]> = { help: { type: "boolean", short: "h" } };
  for (const [key, option] of rows) {
    const { type, short } = option;
    flags[flagOf(key)] = {
      type: type === "boolean" ? type : "string",
      multiple: isRepeatable(option),
      ...(short && { short }),
    };
    if (type === "boolean" && !option.flagOnly) flags[`no-${flagOf(key)}`] = { type };
  }
  const { values, positionals } = parseOptions(args, flags);
  const given: Record<string, unknown> = {};
  for (const [key, option] of rows) {
    const value = option.type === "boolean" && values[`no-${flagOf(key)}`] ? false : values[flagOf(key)];
    if (value !== undefined) given[key] = readFlag(`--${flagOf(key)}`, value, option);
  }
  return { help: values.help === true, paths: positionals, given };
}
