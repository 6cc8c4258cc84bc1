import { type Path, parseSemanticVersion, type RuleContext } from "@kubekinds/runtime/internal";

export function semanticVersion(text: string, context: RuleContext, path: Path = ""): void {
  if (!parseSemanticVersion(text))
    context.invalid(path, text, 'be a semantic version, such as "1.2.3" or "1.2.3-rc.1"');
}
