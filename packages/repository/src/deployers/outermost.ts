import type { Root } from "./root.js";

/** The roots that no other one uses. A base may be incomplete by itself, so it is built only as a part of its overlays. */
export function outermost(roots: readonly Root[]): Root[] {
  const users = new Map<string, Root[]>(roots.map(({ file }) => [file, []]));
  for (const root of roots) for (const file of root.files) users.get(file)?.push(root);
  const unused = roots.filter((root) => users.get(root.file)?.every((user) => user === root));
  if (unused.length > 0) return unused;
  // Flux's own Kustomization applies the folder that defines it, which makes a circle.
  const own = roots.filter((root) => root.key && root.files.has(root.file));
  return own.length > 0 ? own : roots.slice(0, 1);
}
