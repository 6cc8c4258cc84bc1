import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Constraint, InputError } from "@kubekinds/codegen/internal";
import { globSync } from "tinyglobby";
import { parse } from "yaml";
import { folderOf, remembered } from "../workspace.js";

/** A type's constraints by field. `$name` is the rule for a kind's name, or false if its metadata is not checked. */
export type TypeConstraints = Record<string, Constraint> & { $name?: string | false };

export interface ConstraintFiles {
  types: Map<string, TypeConstraints>;
  /** Another version of the group, whose constraints and rules hold for the types and fields of the same name. */
  like?: string;
  /** The types that take nothing from it. */
  except: string[];
  /** The types that few objects hold. */
  rare: string[];
  /** By type, a rule that its holders run where it applies, and that its own class runs too. */
  alone: Record<string, string>;
}

export type ByTypeAndField<T> = Record<string, Record<string, T>>;

/** Joins a package's YAML files that match, each of which is a table by type. */
export function readTables(packageName: string, pattern: string): ByTypeAndField<unknown> {
  const cwd = folderOf(packageName);
  const tables: ByTypeAndField<unknown> = {};
  for (const file of globSync(pattern, { cwd }).sort()) {
    const table: ByTypeAndField<unknown> = parse(readFileSync(join(cwd, file), "utf8"), { merge: true }) ?? {};
    const repeated = Object.keys(table).find((name) => tables[name]);
    if (repeated) throw new InputError(`${packageName}: ${file} is the second file of its folder with ${repeated}`);
    Object.assign(tables, table);
  }
  return tables;
}

export const constraintFilesOf: (packageName: string) => ConstraintFiles = remembered((packageName) => {
  const tables = readTables(packageName, "src/constraints/*.yaml");
  const { $like: like, $except: except = [], $rare: rare = [], $alone: alone = {}, ...types } = tables;
  return { like, except, rare, alone, types: new Map(Object.entries(types)) } as ConstraintFiles;
});

/** The version that a package is like, then the one that this is like in turn, and so on. */
export function modelsOf(packageName: string): string[] {
  const { like } = constraintFilesOf(packageName);
  return like ? [like, ...modelsOf(like)] : [];
}

/** The packages whose constraints, defaults and rules hold for a type, nearest first. */
export function sourcesOf(packageName: string, typeName: string): string[] {
  return [packageName, ...(constraintFilesOf(packageName).except.includes(typeName) ? [] : modelsOf(packageName))];
}
