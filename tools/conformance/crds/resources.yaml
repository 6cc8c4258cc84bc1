# Each entry is a kind of its own: the schema is that of the whole resource, and the values are merged into an object that
# has a kind and a name.
# A refusal is at the entry itself, unless it is listed under a field below it.
rootRules:
  schema:
    type: object
    properties: { spec: { type: object, properties: { name: { type: string, maxLength: 9 } } } }
    x-kubernetes-validations:
      - rule: "!has(self.spec) || self.metadata.name.startsWith(self.spec.name)"
      - rule: self.kind == 'RootRules' && self.apiVersion.endsWith('/v1')
  accept:
    - { metadata: { name: ab }, spec: { name: a } }
    - { metadata: { generateName: ab- }, spec: { name: ab } }
    - {}
  reject:
    .: [{ metadata: { name: ab }, spec: { name: b } }]
    status: [{ status: {} }]
    metadata.name: [{ metadata: { name: A } }]
names:
  schema:
    type: object
    properties:
      metadata:
        type: object
        properties:
          name: { type: string, maxLength: 8, pattern: ^a, x-kubernetes-validations: [{ rule: self != 'ax' }] }
          generateName: { type: string, minLength: 2 }
  accept: [{ metadata: { name: ab, labels: { a: b } } }, { metadata: { generateName: abc } }]
  reject:
    metadata.name:
      - { metadata: { name: b } }
      - { metadata: { name: ax } }
      - { metadata: { name: abcdefghi } }
      - { metadata: { generateName: abcd } }
      - { metadata: { generateName: bb } }
    metadata.generateName: [{ metadata: { generateName: a } }]
    metadata.other: [{ metadata: { name: a, other: 1 } }]
openRoot:
  schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
  accept: [{ spec: { a: 1 }, other: null }]
  reject:
    metadata.other: [{ metadata: { name: a, other: 1 } }]
requiredAtRoot:
  schema:
    type: object
    required: [metadata, spec, kind]
    oneOf: [{ required: [a] }, { required: [status] }]
    properties: { spec: { type: object, default: {} }, a: { type: string }, status: { type: object } }
  accept: [{ a: x }, { status: {} }]
  reject: [{}, { a: x, status: {} }]
plainStatus:
  schema:
    { type: object, properties: { status: { type: object, properties: { ready: { type: integer, minimum: 0 } } } } }
  accept: [{ status: { ready: 0 } }]
  reject:
    status.ready: [{ status: { ready: -1 } }]
statusSubresource:
  subresources: { status: {} }
  schema:
    type: object
    properties:
      size: { type: integer }
      status:
        type: object
        default: { ready: 1 }
        required: [ready]
        properties: { ready: { type: integer, minimum: 0 } }
    x-kubernetes-validations: [{ rule: "!has(self.status) || self.size >= self.status.ready" }]
  accept: [{ size: 0 }, { status: { ready: -1 } }, { status: { ready: x } }, { status: {} }, { status: 1 }]
  reject:
    status.other: [{ status: { other: 1 } }]
  acceptUpdates: [[{ size: 2, status: { ready: 2 } }, { size: 3, status: { ready: 9 } }]]
  rejectUpdates: [[{ size: 2, status: { ready: 2 } }, { size: 1 }], [{ size: 2 }, { size: 0 }]]
scale:
  subresources:
    scale: { specReplicasPath: .spec.pool.size, statusReplicasPath: .status.size, labelSelectorPath: .status.selector }
  schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
  accept: [{ spec: { pool: { size: 0 } }, status: { size: 2147483647, selector: a } }, { spec: {} }, { spec: null }]
  reject:
    spec.pool.size:
      - { spec: { pool: { size: -1 } } }
      - { spec: { pool: { size: 2147483648 } } }
      - { spec: { pool: { size: "1" } } }
    spec.pool: [{ spec: { pool: 1 } }]
    status.size: [{ status: { size: -1 } }]
    status.selector: [{ status: { selector: {} } }]
