import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { joinDocuments, kubekinds } from "./programs.js";

const BIN = resolve(process.env.KUBEKINDS_PYTHON_BIN ?? "");
if (!existsSync(join(BIN, "python")) || !existsSync(join(BIN, "mypy"))) {
  throw new Error(
    [
      "These tests need Python with Pydantic and mypy. Install them, and name their folder:",
      '  micromamba create -y -p ~/.cache/kubekinds/python -c conda-forge python "pydantic>=2.11,<3" mypy',
      "  export KUBEKINDS_PYTHON_BIN=~/.cache/kubekinds/python/bin",
    ].join("\n"),
  );
}

function run(program: string, args: string[], cwd: string, input?: string) {
  const { status, stdout, stderr } = spawnSync(join(BIN, program), args, {
    cwd,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, output: stdout + stderr };
}

/** What a program prints. It fails on any warning, such as Pydantic's about a value that it did not expect to dump. */
export function python(code: string, cwd: string, input?: string): string {
  const { status, output } = run("python", ["-W", "error", "-c", code], cwd, input);
  if (status !== 0) throw new Error(output);
  return output;
}

/** What mypy complains of under strict settings. */
export function mypy(paths: string[], cwd: string): string {
  return run("mypy", ["--strict", "--no-error-summary", ...paths], cwd).output;
}

/** Writes the package `name` in a folder. */
export function generateModels(name: string, cwd: string, args: string[], documents: unknown[] = []): void {
  const input = joinDocuments(documents);
  const { status, output } = kubekinds(["generate", "--target", "pydantic", "--out", name, ...args], cwd, input);
  if (status !== 0) throw new Error(output);
}

/** Imports every module, builds the validator of every kind, and returns the number of models. */
export function buildModels(name: string, cwd: string): number {
  const code = `
import importlib, pkgutil, ${name} as package
count = 0
for found in pkgutil.iter_modules(package.__path__, "${name}."):
    for model in vars(importlib.import_module(found.name)).values():
        if isinstance(model, type) and model.__module__ == found.name:
            if issubclass(model, package._kube.Resource):
                model.model_rebuild()
            count += 1
print(count)`;
  return Number(python(code, cwd));
}

export interface Verdict {
  /** The places of the errors, with dots between the keys. Empty if the manifest passes. */
  faults: string[];
  /** For a manifest that passes: every way of dumping it gives it back. */
  isUnchanged?: boolean;
}

/** Reads each manifest both as data and as JSON, which must agree. */
export function verdicts(name: string, cwd: string, manifests: unknown[]): Verdict[] {
  const code = `
import json, sys, ${name} as package
from pydantic import ValidationError

def attempt(read, source):
    try:
        return read(source), []
    except ValidationError as error:
        return None, sorted(".".join(map(str, fault["loc"])) for fault in error.errors())

def verdict(manifest):
    text = json.dumps(manifest, sort_keys=True)
    model, faults = attempt(package.parse, manifest)
    kind = package._kube.load_kind(manifest, package._KINDS, package.__name__)
    assert attempt(kind.model_validate_json, text) == (model, faults), text
    if model is None:
        return {"faults": faults}
    dumps = [manifest, model.model_dump(), model.model_dump(by_alias=True, exclude_unset=True), json.loads(model.model_dump_json())]
    return {"faults": [], "isUnchanged": all(json.dumps(dump, sort_keys=True) == text for dump in dumps)}

print(json.dumps([verdict(manifest) for manifest in json.load(sys.stdin)]))`;
  return JSON.parse(python(code, cwd, JSON.stringify(manifests)));
}
