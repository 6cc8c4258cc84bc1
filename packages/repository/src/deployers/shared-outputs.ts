// Roots with the same key share one output, which is checked once. What `render` does with it depends on them all.
import type { InputText, Omission } from "../documents/input-text.js";
import type { Manifest } from "../documents/manifest.js";
import type { Root } from "./deployer.js";
import { omissionOfChild } from "./omissions.js";

/** A root, with any object that asks for it. */
type Asked = Root & { manifest?: Manifest | undefined };

interface Shared {
  output: InputText;
  /** The roots that its objects ask for. */
  children: readonly Asked[];
  /** The omission that it has whoever asks for it. */
  own: Omission | undefined;
  /** Its roots that are applied. */
  applied: Root[];
  /** The highest of any of its roots. */
  claim: number;
}

/** A root that is applied outweighs one that would be but cannot be printed, and that outweighs one that nothing applies. */
const claimOf = (omission: Omission | undefined): number => (omission ? (omission.isLoss ? 2 : 1) : 3);

export class SharedOutputs {
  readonly #byKey: Map<unknown, Shared> = new Map();

  add(root: Root, output: InputText, children: readonly Asked[]): void {
    const applied: Root[] = [];
    const { mayBeSet } = output;
    output.mayBeSet = (name) => mayBeSet?.(name) || applied.some((each) => each.mayBeSet?.(name));
    this.#byKey.set(root.key ?? root, { output, children, own: output.omission, applied, claim: 0 });
  }

  /** Once all are added, hands the omission of what asks for a root down to all that it deploys. */
  ask(root: Root, omission: Omission | undefined): void {
    const shared = this.#byKey.get(root.key ?? root);
    if (!shared) return;
    if (!omission) shared.applied.push(root);
    if (claimOf(omission) <= shared.claim) return;
    shared.claim = claimOf(omission);
    shared.output.omission = omission ?? shared.own;
    for (const child of shared.children) this.ask(child, omissionOfChild(shared.output, child.manifest));
  }
}
