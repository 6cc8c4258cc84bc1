// Every option of `kubekinds validate`. The flags, --help, the keys of kubekinds.yaml, its JSON Schema and the type
// Settings all follow from this table, so a new option is a row. option.ts says what a row may hold.
export const OPTIONS = {
  kubernetesVersion: {
    type: "string",
    value: "VERSION",
    help: "The cluster's release, such as 1.33 (default: the newest shipped)",
  },
  featureGates: {
    type: "map",
    value: "GATE=BOOL",
    booleans: true,
    commas: true,
    help: "Feature gates that the cluster sets, such as HPAScaleToZero=true",
  },
  unknownFields: {
    type: "string",
    value: "MODE",
    choices: ["error", "warning", "ignore"],
    default: "error",
    help: "What an unknown field is",
  },

  crd: {
    type: "list",
    value: "PATH",
    path: true,
    help: "Also know the kinds of the CRDs in this file, folder or glob",
  },
  schemaLocation: {
    type: "list",
    value: "TEMPLATE",
    path: true,
    keywords: ["default"],
    help: "Look for the schemas of unknown kinds at this path or URL, as kubeconform does",
  },

  render: { type: "boolean", help: "Check what kustomize, Flux and helm would make of the files" },
  renderFetch: { type: "boolean", permits: true, help: "Let --render download remote bases and charts" },
  renderPlugins: { type: "boolean", permits: true, help: "Let --render run kustomize plugins" },
  variables: { type: "boolean", help: "Read variables as Flux does; one with no value is never refused" },
  set: { type: "map", value: "NAME=VALUE", help: "Give a variable its value, and turn on --variables" },

  previous: {
    type: "list",
    value: "PATH",
    path: true,
    help: "Judge each object as a change to the one in these earlier manifests, or in kubectl get -o yaml",
  },
  base: { type: "string", value: "REF", help: "Judge each object as a change to the one in this git commit" },
  apply: {
    type: "string",
    value: "MODE",
    choices: ["server", "client", "replace"],
    help: "How kubectl sends the objects (default with --previous or --base: server)",
  },
  fieldManager: { type: "string", value: "NAME", help: "Who applies, where --previous has managedFields" },
  forceConflicts: { type: "boolean", help: "The apply takes fields from other managers, as Flux and Argo CD do" },

  together: { type: "boolean", help: "Take all the input as one set, in place of each file or rendered root" },
  context: { type: "list", value: "PATH", path: true, help: "What the cluster already has: consulted, and not judged" },
  namespace: { type: "string", value: "NAME", short: "n", help: "Where objects go that name no namespace" },
  references: { type: "boolean", help: "Warn of names and selectors that lead to nothing" },
  podSecurity: { type: "string", value: "LEVEL", help: "Enforce this Pod Security level where a Namespace names none" },

  exclude: {
    type: "list",
    value: "GLOB",
    path: true,
    glob: true,
    adds: true,
    help: "Leave out the files and folders that match",
  },
  onlyManifests: { type: "boolean", help: "Skip named files that are not manifests, and pass if none is left" },
  ignoreUnknownGroups: { type: "boolean", help: "Skip the objects of API groups of which nothing is known" },
  ignoreUnknownKinds: { type: "boolean", help: "Skip the objects whose kind is not known" },
  skip: { type: "list", value: "KIND", commas: true, help: "Skip a kind, such as Secret or apps/v1/Deployment" },
  repeatedKeys: {
    type: "string",
    value: "MODE",
    choices: ["error", "warning"],
    default: "error",
    help: "What a key that is written twice with different values is",
  },
  ignore: {
    type: "rules",
    value: "KEY=VALUE,...",
    adds: true,
    help: "Accept issues by code, kind, name, namespace or field",
  },
  baseline: { type: "string", value: "PATH", path: true, help: "Accept the issues that this file lists" },
  updateBaseline: { type: "boolean", flagOnly: true, help: "Write the issues of this run to the baseline" },
  unusedIgnores: {
    type: "string",
    value: "MODE",
    choices: ["error", "warning", "ignore"],
    default: "warning",
    help: "What an ignore that no issue needs is",
  },
  warningsAsErrors: { type: "boolean", help: "Let a warning make its object invalid" },

  output: {
    type: "string",
    value: "FORMAT",
    short: "o",
    choices: ["pretty", "json", "junit", "sarif", "github"],
    default: "pretty",
    help: "The report's format",
  },
  verbose: { type: "boolean", short: "v", help: "List the valid and the skipped too" },

  config: { type: "string", value: "PATH", flagOnly: true, help: "Read this in place of the nearest kubekinds.yaml" },
  noConfig: { type: "boolean", flagOnly: true, help: "Read no kubekinds.yaml" },
  configSchema: { type: "boolean", flagOnly: true, help: "Print the JSON Schema of kubekinds.yaml" },
} as const;
