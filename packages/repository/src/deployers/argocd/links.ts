// Argo CD reads nothing of a repository that has, anywhere, a link which is absolute or leads out of it.
import { lstatSync, readlinkSync } from "node:fs";
import { isAbsolute, join, sep } from "node:path";
import { stat } from "../../files/repository.js";
import { NotBuilt } from "../deployer.js";
import { askGit } from "../own-repository.js";
import type { Application } from "./application.js";
import type { Checkout } from "./locations.js";

/** The first such link that git tracks, as a path from the top. */
export async function strayLinkIn(top: string): Promise<string | undefined> {
  const entries = (await askGit(top, "ls-files", "--stage", "-z")).split("\0");
  const links = entries.flatMap((entry) => /^120000 [^\t]*\t(.*)/s.exec(entry)?.[1] ?? []);
  return links.find((link) => {
    if (!stat(join(top, link, ".."))?.isDirectory()) return false;
    if (!lstatSync(join(top, link), { throwIfNoEntry: false })?.isSymbolicLink()) return false;
    const target = readlinkSync(join(top, link));
    return isAbsolute(target) || join(link, "..", target).split(sep)[0] === "..";
  });
}

/** @throws {NotBuilt} */
export function checkLinks({ strayLink }: Checkout, { allowsStrayLinks }: Application): void {
  if (!strayLink || allowsStrayLinks) return;
  const fault = `the link ${strayLink} is absolute or leads outside, so Argo CD reads nothing of this repository`;
  throw new NotBuilt("invalid", `${fault} unless argocd-cmd-params-cm sets reposerver.allow.oob.symlinks`);
}
