import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Constraint, InputError } from "@kubekinds/codegen/internal";
import { globSync } from "tinyglobby";
import { parse } from "yaml";
import { folderOf } from "../workspace.js";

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

export function constraintFilesOf(packageName: string): ConstraintFiles {
  const cwd = folderOf(packageName);
  const found: ConstraintFiles = { types: new Map(), except: [], rare: [], alone: {} };
  for (const file of globSync("src/constraints/*.yaml", { cwd }).sort()) {
    const { $like, $except = [], $rare = [], $alone, ...types } = parse(readFileSync(join(cwd, file), "utf8")) ?? {};
    found.like ??= $like;
    found.except.push(...$except);
    found.rare.push(...$rare);
    Object.assign(found.alone, $alone);
    for (const [name, constraints] of Object.entries<TypeConstraints>(types)) {
      if (found.types.has(name))
        throw new InputError(`${packageName}: ${file} is the second file to constrain ${name}`);
      found.types.set(name, constraints);
    }
  }
  return found;
}

/** The version that a package is like, then the one that this is like in turn, and so on. */
export function modelsOf(packageName: string): string[] {
  const { like } = constraintFilesOf(packageName);
  return like ? [like, ...modelsOf(like)] : [];
}
