/** Texts that a reader of YAML 1.1, or of code, could take for something else. */
const TEXTS = [
  ..."y N yes off null ~ 0644 0o644 089 1_000 0x1F 1e3 .inf 1:30 2024-01-02 << = --- __proto__ * # `$ \\".split(" "),
  ...["", " a", "a: b", "a\n", "\n a\n\n", "a\n---\nb", "a\r\nb", "\t", "\u0085\u2028", "😀"],
];
const KEYS = TEXTS.filter((text) => /^\w+$/.test(text));

export const TRICKY = [
  { apiVersion: "v1", kind: "Namespace", metadata: { name: "on" } },
  {
    apiVersion: "v1",
    kind: "ConfigMap",
    metadata: { name: "1e3", namespace: "on" },
    data: Object.fromEntries([...KEYS.map((key) => [key, key]), ...TEXTS.map((text, index) => [`a${index}`, text])]),
  },
  {
    apiVersion: "v1",
    kind: "Service",
    metadata: { name: "no", namespace: "on" },
    spec: { ports: [{ port: 80, targetPort: "y" }], publishNotReadyAddresses: true, selector: {} },
  },
];
