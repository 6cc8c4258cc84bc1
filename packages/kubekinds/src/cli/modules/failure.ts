// Why a module gave no objects, and where.
import { types } from "node:util";
import { Script } from "node:vm";
import { show } from "@kubekinds/runtime/internal";
import type { Place, SourceFile } from "./source-file.js";

/** A fault that kubekinds itself finds. Without a place, its stack tells. */
export class ModuleError extends Error {
  constructor(
    message: string,
    readonly place: Place | undefined = undefined,
  ) {
    super(message);
  }
}

function refusalOf(code: string, isAsync: boolean): Error | undefined {
  try {
    new Script(`(${isAsync ? "async " : ""}function () { ${code}\n})`, { filename: "module" });
  } catch (error) {
    return error as Error;
  }
}

/** V8 refuses more than TypeScript's parser does, such as a name that is declared twice. */
export function assertSyntax(file: SourceFile, isAsync: boolean): void {
  const { fault, code, offsetOf } = file.compiled;
  if (fault) throw new ModuleError(fault.message, { file, start: fault.start, end: fault.end });
  const refusal = refusalOf(code, isAsync);
  if (!refusal) return;
  const [, line, indent = ""] = /^module:(\d+)\n.*\n(\s*)/.exec(refusal.stack ?? "") ?? [];
  const start = offsetOf(Number(line), indent.length + 1) ?? 0;
  const message = refusalOf(code, true)?.message ?? "require() cannot wait for this await; import the file instead";
  throw new ModuleError(message, { file, start, end: start + 1 });
}

/** The first `throw` or import that the latest error passed. It is for what has no stack that leads to the user's code. */
let lastThrown: { error: unknown; place: Place } | undefined;

export function noteThrown(error: unknown, place: Place): unknown {
  if (!lastThrown || lastThrown.error !== error) lastThrown = { error, place };
  return error;
}

/** The innermost call in one of the files, which are given by their paths. */
function placeInStack(stack: string, files: ReadonlyMap<string, { file: SourceFile }>): Place | undefined {
  for (const [, path = "", line, column] of stack.matchAll(/^ +at (?:async )?(?:.*? \()?(.+):(\d+):(\d+)\)?$/gm)) {
    const file = files.get(path)?.file;
    const start = file?.compiled.offsetOf(Number(line), Number(column));
    if (file && start !== undefined) return { file, start, end: start + 1 };
  }
}

/** Whether nothing but this package's code, and Node's, led to an error. */
export function isOwnFault(error: unknown): boolean {
  if (!types.isNativeError(error) || error instanceof ModuleError) return false;
  const calls = String(error.stack).match(/^ +at (?!.*\bnode:).*:\d+\)?$/gm) ?? [];
  return calls.length > 0 && calls.every((call) => call.includes(new URL(".", import.meta.url).href));
}

export function explain(
  error: unknown,
  files: ReadonlyMap<string, { file: SourceFile }>,
): { message: string; place: Place | undefined } {
  const noted = lastThrown && lastThrown.error === error ? lastThrown.place : undefined;
  if (!types.isNativeError(error)) return { message: `the module threw ${show(error)}`, place: noted };
  const isOurs = error instanceof ModuleError;
  const place = (isOurs ? error.place : undefined) ?? placeInStack(String(error.stack), files) ?? noted;
  // V8 quotes the code as it was compiled.
  const message = String(error.message)
    .replace(/__kubekinds\.\w+\(\.\.\.\)/g, "(...)")
    .replaceAll("__kubekindsExports.", "")
    .replace(/\s*\n\s*/g, " ");
  return { message: isOurs ? message : `${error.name}: ${message}`, place };
}

/**
 * Runs the user's code. Whatever would end the process meanwhile, or leave it with nothing to do, rejects instead.
 * The working folder and the environment are then put back.
 */
export async function guarded<Result>(work: () => Promise<Result>): Promise<Result> {
  const [{ exit }, folder, variables] = [process, process.cwd(), { ...process.env }];
  lastThrown = undefined;
  let fail!: (error: unknown) => void;
  const failure = new Promise<never>((_, reject) => {
    fail = reject;
  });
  // The further turn has Node tell again when the next module leaves it with nothing to do.
  const stall = () => setImmediate(fail, new ModuleError("the module awaits something that never happens"));
  process.on("uncaughtException", fail).on("unhandledRejection", fail).on("beforeExit", stall);
  process.exit = () => {
    const error = new ModuleError("the module calls process.exit(), so its objects cannot be checked");
    fail(error);
    throw error;
  };
  // Node tells of a rejection that nothing handles only after this turn.
  const settled = (result: Result) => new Promise<Result>((resolve) => setImmediate(resolve, result));
  try {
    return await Promise.race([failure, work().then(settled)]);
  } finally {
    process.off("uncaughtException", fail).off("unhandledRejection", fail).off("beforeExit", stall);
    process.exit = exit;
    process.chdir(folder);
    for (const name of Object.keys(process.env)) if (!(name in variables)) delete process.env[name];
    Object.assign(process.env, variables);
  }
}
