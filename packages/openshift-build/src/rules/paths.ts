import { cleanPath, type Path, parseUrl, type RuleContext } from "@kubekinds/runtime/internal";

export function pathNotAbove(folder: string, context: RuleContext, path: Path = ""): void {
  // The server looks only at the first two characters, so it refuses "..data" too.
  if (cleanPath(folder).startsWith("..")) context.invalid(path, folder, 'not start with ".."');
}

export function pathInSource(file: string, context: RuleContext): void {
  if (/^\/|^\.\.(?:\/|$)/.test(cleanPath(file)))
    context.invalid("", file, "be a relative path that stays inside the source");
}

export function plainFileName(name: string, context: RuleContext): void {
  if (!/^\/?(?!\.\.)[^/\\]+$/.test(cleanPath(name))) context.invalid("", name, "be the name of a file, with no folder");
}

export function mountDestination(folder: string, context: RuleContext): void {
  if (!/^\/[^:]*$/.test(folder)) context.invalid("", folder, 'be an absolute path with no ":"');
}

/** Anything that has no scheme passes, as an scp-style address or a local path. */
export function gitUrl(address: string, context: RuleContext): void {
  if (!/^[A-Za-z][A-Za-z\d+.-]*:\/\//.test(address)) return;
  if (!parseUrl(address, "reference") || /^file:\/\/[^/]/.test(address))
    context.invalid("", address, "be a URL that git can clone");
}
