// Roots with the same key share one output, which is checked once. What `render` does with it depends on them all.
import { dirname, join } from "node:path";
import { ensure } from "@kubekinds/cluster/internal";
import type { InputText, Omission } from "../documents/input-text.js";
import { realPath } from "../files/repository.js";
import { omissionOfChild } from "./omissions.js";
import { type Asked, childrenOf } from "./root-tree.js";

/** A root that is applied outweighs one that would be but cannot be printed, and that outweighs one that nothing applies. */
const claimOf = (omission: Omission | undefined): number => (omission ? (omission.isLoss ? 2 : 1) : 3);

/** Hands the omission of what asks for each top root down to all that it deploys. */
export function markOutputs(tops: readonly Asked[], omissionOf: (top: Asked) => Omission | undefined): void {
  const claims = new Map<Asked, number>();
  const outputs = new Map<InputText, { own: Omission | undefined; claim: number }>();

  function visit(asked: Asked, omission: Omission | undefined, entry: string): void {
    const { ask, built } = asked;
    const claim = claimOf(omission);
    if (!built || claim <= (claims.get(asked) ?? 0)) return;
    const { output } = built;
    if (ask.manifest && !claims.has(asked)) {
      const { kind, namespace, name } = ask.manifest.reference;
      const id = `${kind} ${namespace}/${name}`;
      output.askedBy ??= [];
      output.askedBy.push({ id, cluster: dirname(ask.entryFile), place: join(entry, id.replace(/[\\/]/g, " ")) });
    }
    claims.set(asked, claim);
    const shared = ensure(outputs, output, () => ({ own: output.omission, claim: 0 }));
    output.isAskedFor ||= !!ask.manifest;
    if (claim > shared.claim) output.omission = omission ?? shared.own;
    shared.claim = Math.max(shared.claim, claim);
    for (const child of childrenOf(asked))
      visit(child, omission ?? shared.own ?? omissionOfChild(child.ask.manifest), entry);
  }

  // A chart is a root once for each of its ci/ files.
  for (const top of tops) visit(top, omissionOf(top), top.ask.manifest ? top.ask.entryFile : realPath(top.root.name));
}
