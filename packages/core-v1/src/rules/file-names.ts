// Names and paths that end up in a container's file system.
import type { Path, Report } from "@kubekinds/runtime/internal";

export function isConfigKey(key: string): boolean {
  return key.length <= 253 && /^(?!\.$|\.\.)[-.\w]+$/.test(key);
}

/** A key of a ConfigMap or Secret. */
export function configKey(key: string, report: Report, path: Path = ""): void {
  if (!isConfigKey(key))
    report.invalid(path, key, 'be 1 to 253 letters, digits, "-", "_" and ".", and neither be "." nor start with ".."');
}

/** Absolute or relative, but with no step upwards. */
export function pathWithoutBacksteps(filePath: string, report: Report, path: Path = ""): void {
  if (/(^|\/)\.\.(\/|$)/.test(filePath)) report.invalid(path, filePath, 'have no ".." step');
}

/** Stays inside the folder that it starts from, as a subPath must. */
export function relativePath(filePath: string, report: Report, path: Path = ""): void {
  if (filePath[0] === "/") report.invalid(path, filePath, 'be relative, with no "/" at the start');
  else pathWithoutBacksteps(filePath, report, path);
}

/** A file that the kubelet writes into a volume, where names that start with ".." are its own. */
export function volumeFilePath(filePath: string, report: Report, path: Path = ""): void {
  if (filePath.startsWith("..")) report.invalid(path, filePath, 'not start with ".."');
  else relativePath(filePath, report, path);
}

export function absolutePath(filePath: string, report: Report, path: Path = ""): void {
  if (filePath[0] !== "/") report.invalid(path, filePath, 'start with "/"');
}
