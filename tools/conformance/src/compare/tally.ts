import { serialize } from "../json.js";
import type { Finding, Judgement, Outcome } from "./judge.js";

export interface Group extends Finding {
  count: number;
  kinds: Set<string>;
  smallest: Judgement;
}

const ORDER: Finding["sort"][] = [
  "falsely refused",
  "missed",
  "wrong field",
  "warning missed",
  "extra warning",
  "set apart",
];

const sizeOf = ({ manifest, server }: Judgement): number => serialize(manifest).length * (1 + server.causes.length);

/** The counts of a run, and its findings grouped by cause. */
export class Tally {
  cases = 0;
  readonly outcomes: Record<Outcome, number> = { agreed: 0, missed: 0, "falsely refused": 0, "set apart": 0 };
  /** Cases that the server accepted. */
  accepted = 0;
  /** Cases that both refused, and those of them where we named the right field. */
  caught = 0;
  located = 0;
  /** Cases that both accepted and the server warned of, and those of them where we gave every warning. */
  warned = 0;
  warnedAlike = 0;
  /** Cases where we gave a warning that the server did not. */
  overWarned = 0;
  readonly #groups = new Map<string, Group>();

  add(judgement: Judgement): void {
    const { server, outcome, findings, manifest } = judgement;
    const has = (sort: Finding["sort"]): boolean => findings.some((finding) => finding.sort === sort);
    this.cases++;
    this.outcomes[outcome]++;
    if (server.verdict === "accept") this.accepted++;
    if (outcome === "agreed" && server.verdict === "reject") {
      this.caught++;
      if (!has("wrong field")) this.located++;
    } else if (outcome === "agreed" && server.warnings.length > 0) {
      this.warned++;
      if (!has("warning missed")) this.warnedAlike++;
    }
    if (has("extra warning")) this.overWarned++;
    for (const finding of findings) {
      const key = `${finding.sort} ${finding.cause}`;
      const group = this.#groups.get(key) ?? { ...finding, count: 0, kinds: new Set<string>(), smallest: judgement };
      group.count++;
      group.kinds.add(String(manifest.kind));
      if (sizeOf(judgement) < sizeOf(group.smallest)) group.smallest = judgement;
      this.#groups.set(key, group);
    }
  }

  /** The gravest first, then the commonest. */
  groups(): Group[] {
    return [...this.#groups.values()].sort(
      (a, b) => ORDER.indexOf(a.sort) - ORDER.indexOf(b.sort) || b.count - a.count,
    );
  }
}
