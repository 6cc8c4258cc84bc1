# Each entry is a field of spec: its schema, and values that the server accepts and rejects there.
# A refusal is at the entry itself, unless it is listed under a field below it.
oneOf:
  schema:
    type: object
    properties: { a: { type: string }, b: { type: string, nullable: true } }
    oneOf: [{ required: [a] }, { required: [b] }]
  accept: [{ a: x }, { b: null }, { a: null, b: x }]
  reject: [{}, { a: x, b: x }, { a: x, b: null }, { a: null }]
atMostOne:
  schema:
    type: object
    properties: { a: { type: string }, b: { type: string } }
    oneOf: [{ not: { anyOf: [{ required: [a] }, { required: [b] }] } }, { required: [a] }, { required: [b] }]
  accept: [{ a: x }, {}]
  reject: [{ a: x, b: x }]
discriminated:
  schema:
    type: object
    properties: { type: { type: string, default: A }, size: { type: integer } }
    oneOf:
      - { properties: { type: { enum: [A] }, size: { maximum: 1 } } }
      - { properties: { type: { enum: [B] } }, required: [size] }
  accept: [{}, { type: B, size: 2 }]
  reject: [{ size: 2 }, { type: B }, { type: C }]
nullInBranch:
  schema:
    type: object
    properties: { a: { type: string, nullable: true } }
    anyOf: [{ properties: { a: { enum: [x] } } }]
  accept: [{ a: x }, {}]
  reject: [{ a: null }]
anyOfFormats:
  schema: { type: string, anyOf: [{ format: ipv4 }, { format: ipv6 }] }
  accept: [10.0.0.1, "::1"]
  reject: [a]
allOf:
  schema: { type: string, allOf: [{ pattern: ^a }, { pattern: z$ }, { maxLength: 3 }] }
  accept: [abz]
  reject: [ab, bz, abcz]
allOfIntOrString:
  schema:
    x-kubernetes-int-or-string: true
    allOf: [{ anyOf: [{ type: integer }, { type: string }] }, { minimum: 1, minLength: 1 }]
  accept: [1, a]
  reject: [0, ""]
not:
  schema: { type: array, items: { type: integer }, not: { items: { minimum: 0 }, minItems: 1 } }
  accept: [[], [1, -1]]
  reject: [[1]]
nullSkipsBranches:
  schema: { type: string, nullable: true, not: {} }
  accept: [null]
  reject: [a]
resource:
  schema: { type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
  accept:
    - { apiVersion: a.b/v1, kind: My-Kind, metadata: { name: "Any:Name", labels: { a: b } }, spec: { x: 1 } }
    - { apiVersion: v1, kind: Pod }
    - { apiVersion: /, kind: Pod, metadata: { generateName: ., namespace: a, creationTimestamp: null } }
    - { apiVersion: v1, kind: Pod, metadata: null }
  reject:
    apiVersion:
      - { kind: Pod }
      - { apiVersion: "", kind: Pod }
      - { apiVersion: a/b/c, kind: Pod }
      - { apiVersion: 1, kind: Pod }
    kind: [{ apiVersion: v1 }, { apiVersion: v1, kind: 1Pod }, { apiVersion: v1, kind: null }]
    metadata.name:
      - { apiVersion: v1, kind: Pod, metadata: { name: a/b } }
      - { apiVersion: v1, kind: Pod, metadata: { name: .. } }
    metadata.generateName: [{ apiVersion: v1, kind: Pod, metadata: { generateName: a% } }]
    metadata.namespace: [{ apiVersion: v1, kind: Pod, metadata: { namespace: A } }]
    metadata.labels.a:
      - { apiVersion: v1, kind: Pod, metadata: { labels: { a: "b c" } } }
      - { apiVersion: v1, kind: Pod, metadata: { labels: { a: 1 } } }
    metadata.generation: [{ apiVersion: v1, kind: Pod, metadata: { generation: -1 } }]
    metadata.other: [{ apiVersion: v1, kind: Pod, metadata: { other: 1 } }]
closedResource:
  schema:
    type: object
    x-kubernetes-embedded-resource: true
    properties:
      kind: { type: string, enum: [A], default: A }
      metadata: { type: object, properties: { name: { type: string, maxLength: 2 } } }
      spec: { type: object, properties: { a: { type: integer } } }
    x-kubernetes-validations: [{ rule: "!has(self.metadata) || self.metadata.name != self.apiVersion" }]
  accept: [{ apiVersion: v1, metadata: { name: ab, annotations: { a: b } }, spec: { a: 1 } }]
  reject:
    kind: [{ apiVersion: v1, kind: B }, { apiVersion: v1, kind: null }]
    .: [{ apiVersion: v1, metadata: { name: "" } }, { apiVersion: v1, metadata: { name: v1 } }]
    metadata.name: [{ apiVersion: v1, metadata: { name: abc } }]
    status: [{ apiVersion: v1, status: {} }]
plainMetadata:
  schema: { type: object, properties: { metadata: { type: object }, kind: { type: string } } }
  accept: [{ metadata: {}, kind: "1" }]
  reject:
    metadata.name: [{ metadata: { name: a } }]
