// The checks of a whole resource, which see it as the server is about to store it.
import { type Check, call, inSequence, REPORT } from "../code.js";
import type { Keyword, Site } from "../site.js";

export const embeddedResourceKeyword: Keyword = {
  keywords: ["embeddedResource"],
  check: (site) => [
    site.call("withoutEmptyNames"),
    site.call("apply", site.scope.metadataRule("verifyEmbeddedResource")),
  ],
};

/** Takes over the checks that came after the object's shape, and runs them on the object with its name and stored status. */
function customResourceChecks(site: Site): Check[] {
  const { schema, scope, data } = site;
  const { statusSubresource, replicaFields = [], selectorField } = schema.customResource ?? {};
  const scale = [
    ...replicaFields.map((path) => site.call("scaleField", scope.data(path))),
    selectorField && site.call("scaleField", scope.data(selectorField), true),
  ];
  const checks = site.checks.splice(1);
  if (checks.length === 0) return scale;
  if (!statusSubresource) return [...scale, site.call("withName"), ...checks];
  const status = schema.properties?.status;
  const stored = site.call(
    "withStoredStatus",
    status && scope.asValidator(site.subschema(status)),
    status?.default === undefined ? undefined : scope.data(status.default),
  );
  return [...scale, site.call("withName"), call(scope.asValidator(inSequence(checks), data), stored, REPORT)];
}

export const customResourceKeyword: Keyword = { keywords: ["customResource"], check: customResourceChecks };
