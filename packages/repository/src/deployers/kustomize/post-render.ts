// A kustomization over what helm rendered.
import { join, parse, resolve } from "node:path";
import type { Source } from "@kubekinds/yaml/internal";
import type { Manifest } from "../../documents/manifest.js";
import { NotBuilt, type Output, type RenderOptions } from "../deployer.js";
import { redactWords } from "../inherited-masks.js";
import { documentsIn, type SourceFiles } from "../source-files.js";
import { build, refuseObstacles } from "./build.js";
import { KustomizeCopy } from "./copy.js";
import { resourceOf } from "./replay.js";
import type { KustomizeRequest } from "./request.js";
import { resourceFinder, traceKustomize } from "./trace.js";
import { objectsIn } from "./written.js";

const NAME = "rendered.yaml";

export interface PostRenderer extends Pick<KustomizeRequest, "edit" | "originOf"> {
  /** Whether an object is left as it is. Those come first in the result. */
  skip?(object: Manifest): boolean;
}

const asDocument = ({ text }: Source, comment: string = ""): string =>
  `---\n${comment}${text.replace(/^(?:---.*)?\n/, "")}${text.endsWith("\n") ? "" : "\n"}`;

/** `edit` gets a kustomization whose one resource is the text. Each object keeps the comment that names its template. */
export async function postRender(
  rendered: Output,
  { skip, ...request }: PostRenderer,
  sources: SourceFiles,
  options: RenderOptions,
): Promise<Output> {
  const objects = objectsIn({ name: NAME, ...rendered });
  const skipped = new Set(
    objects.filter(({ manifest }) => skip?.(manifest)).map(({ manifest }) => manifest.source?.line),
  );
  const [left, given]: [string[], string[]] = [[], []];
  for (const { source } of documentsIn(rendered.text))
    (skipped.has(source.line) ? left : given).push(asDocument(source));
  const [text, folder] = [given.join(""), join(parse(resolve()).root, ".kubekinds-root")];
  const isSkipped = ({ manifest }: { manifest: Manifest }): boolean => skipped.has(manifest.source?.line);
  const edited = objects.filter((each) => !isSkipped(each));
  const entry = { file: join(folder, NAME), role: "resource", text: () => text, objects: () => edited } as const;
  const generated = { resources: [NAME], sortOptions: { order: "fifo" } };
  const copy = new KustomizeCopy({ ...request, folder, generated }, sources, new Map(), new Map([[NAME, entry]]));
  refuseObstacles(copy, { ...options, plugins: false });
  const built = await build(copy, options, [text]).catch((error: unknown) => {
    // Kustomize names objects, and a name may have come from a Secret.
    if (!(error instanceof NotBuilt)) throw error;
    throw new NotBuilt(error.verdict, redactWords(error.message, edited[0]?.originOf([])), error.place);
  });
  const resources = built.resources();
  const find = resourceFinder(resources);
  const sourceOf = new Map<unknown, Source | undefined>(edited.map((each) => [each, each.manifest.source]));
  const documents = documentsIn(built.output.text).map(({ value, source }) =>
    asDocument(source, /^# Source: .*\n/m.exec(sourceOf.get(find(value)?.draft.from)?.text ?? "")?.[0]),
  );
  const all = [...objects.filter(isSkipped).map((each) => resourceOf(each)), ...resources];
  return { ...rendered, text: [...left, ...documents].join(""), trace: traceKustomize(() => all, copy) };
}
