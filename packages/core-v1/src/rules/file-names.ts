// Names and paths that end up in a container's file system.
import type { Path, RuleContext } from "@kubekinds/runtime/internal";

export function isConfigKey(key: string): boolean {
  return key.length <= 253 && /^(?!\.$|\.\.)[-.\w]+$/.test(key);
}

/** A key of a ConfigMap or Secret. */
export function configKey(key: string, context: RuleContext, path: Path = ""): void {
  if (!isConfigKey(key))
    context.invalid(path, key, 'be 1 to 253 letters, digits, "-", "_" and ".", and neither be "." nor start with ".."');
}

/** An absolute or relative path with no "..", as `validatePathNoBacksteps` wants. */
export function pathWithoutBacksteps(filePath: string, context: RuleContext, path: Path = ""): void {
  if (/(^|\/)\.\.(\/|$)/.test(filePath)) context.invalid(path, filePath, 'have no ".." step');
}

/** Stays inside the folder that it starts from, as a subPath must. */
export function relativePath(filePath: string, context: RuleContext, path: Path = ""): void {
  if (filePath[0] === "/") context.invalid(path, filePath, 'be relative, with no "/" at the start');
  else pathWithoutBacksteps(filePath, context, path);
}

/** A file that the kubelet writes into a volume. It reserves the names that start with ".." for itself. */
export function volumeFilePath(filePath: string, context: RuleContext, path: Path = ""): void {
  if (filePath.startsWith("..")) context.invalid(path, filePath, 'not start with ".."');
  else relativePath(filePath, context, path);
}

export function absolutePath(filePath: string, context: RuleContext, path: Path = ""): void {
  if (filePath[0] !== "/") context.invalid(path, filePath, 'start with "/"');
}
