# Each entry is a field of spec: its schema, and values that the server accepts and rejects there. An update is a pair of
# the stored value and the new one.
# A refusal is at the entry itself, unless it is listed under a field below it.
wording:
  schema:
    type: object
    properties: { min: { type: integer, default: 0 }, max: { type: integer } }
    x-kubernetes-validations:
      - rule: self.min <= self.max
        messageExpression: "'must be at least %d'.format([self.min])"
        reason: FieldValueForbidden
        fieldPath: .max
  accept: [{ max: 1 }]
  reject:
    max: [{ max: -1 }]
    .: [{}]
onItems:
  schema:
    {
      type: array,
      maxItems: 5,
      items: { type: integer, nullable: true, x-kubernetes-validations: [{ rule: self > 0 }] },
    }
  accept: [[1, null]]
  reject:
    "[1]": [[1, 0]]
onValues:
  schema:
    type: object
    maxProperties: 5
    additionalProperties: { type: number, x-kubernetes-validations: [{ rule: self / 2.0 < 1.0 }] }
  accept: [{ a: 1, b: 1.5 }]
  reject:
    a: [{ a: 2 }]
onIntOrString:
  schema:
    x-kubernetes-int-or-string: true
    x-kubernetes-validations: [{ rule: "type(self) == int ? self < 10 : self == 'all'" }]
  accept: [1, all]
  reject: [10, some]
onOpenObject:
  schema:
    type: object
    x-kubernetes-preserve-unknown-fields: true
    properties: { a: { type: integer } }
    x-kubernetes-validations: [{ rule: has(self.a) }]
  accept: [{ a: 1, b: 2 }]
  reject: [{ b: 2 }, { a: null }]
belowUntyped:
  schema:
    x-kubernetes-preserve-unknown-fields: true
    properties: { a: { type: integer, x-kubernetes-validations: [{ rule: self > 0 }] } }
  accept: [{ a: 1 }, { a: 0 }]
belowOddName:
  schema:
    type: object
    properties: { 1 a: { type: integer, x-kubernetes-validations: [{ rule: self > 0 }] } }
  accept: [{ 1 a: 1 }]
  reject:
    '["1 a"]': [{ 1 a: 0 }]
immutable:
  schema: { type: string, maxLength: 9, x-kubernetes-validations: [{ rule: self == oldSelf }] }
  accept: [a]
  acceptUpdates: [[a, a], [null, a], [a, null]]
  rejectUpdates: [[a, b]]
storedDefault:
  schema:
    type: object
    properties: { a: { type: integer, default: 1, x-kubernetes-validations: [{ rule: self >= oldSelf }] } }
  accept: [{ a: 0 }]
  acceptUpdates: [[{}, { a: 1 }], [null, { a: 0 }]]
  rejectUpdates:
    a: [[{}, { a: 0 }], [{ a: 2 }, {}]]
optionalOldSelf:
  schema:
    type: integer
    x-kubernetes-validations: [{ rule: self >= oldSelf.orValue(5), optionalOldSelf: true }]
  accept: [5]
  reject: [4]
  acceptUpdates: [[1, 2]]
  rejectUpdates: [[7, 6], [null, 4]]
pairedValues:
  schema:
    type: object
    maxProperties: 5
    additionalProperties: { type: integer, x-kubernetes-validations: [{ rule: self > oldSelf }] }
  accept: [{ a: 1 }]
  acceptUpdates: [[{ a: 1 }, { a: 2, b: 0 }]]
  rejectUpdates:
    a: [[{ a: 1 }, { a: 1 }]]
pairedItems:
  schema:
    type: array
    maxItems: 5
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]
    items:
      type: object
      properties:
        name: { type: string, default: main }
        size: { type: integer, maximum: 9, x-kubernetes-validations: [{ rule: self >= oldSelf }] }
  accept: [[{ size: 1 }]]
  acceptUpdates:
    - [[{ name: a, size: 5 }, { name: b, size: 1 }], [{ name: b, size: 1 }, { name: c, size: 0 }]]
    - [[{ name: a, size: 10 }], [{ name: b }, { name: a, size: 10 }]]
    - [[{ name: a }, { name: a }], [{ name: b }, { name: b }]]
  rejectUpdates:
    "[0].size":
      - [[{ name: a, size: 1 }, { size: 5 }], [{ name: main, size: 4 }]]
      - [[{ name: a, size: 10 }], [{ name: b, size: 10 }]]
    "[1]": [[[{ name: a }], [{ name: b }, { name: b }]]]
reorderedItems:
  schema:
    type: array
    maxItems: 1
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [name]
    items: { type: object, required: [name], properties: { name: { type: string } } }
  accept: [[{ name: a }]]
  acceptUpdates: [[[{ name: a }, { name: b }], [{ name: b }, { name: a }]]]
  rejectUpdates:
    .: [[[{ name: a }, { name: b }], [{ name: a }, { name: c }]]]
    "[0].name": [[[{}], [{}]]]
immutableSet:
  schema:
    type: array
    maxItems: 5
    x-kubernetes-list-type: set
    items: { type: integer }
    x-kubernetes-validations: [{ rule: self == oldSelf }]
  accept: [[1]]
  acceptUpdates: [[[1, 2], [2, 1]]]
  rejectUpdates: [[[1, 2], [1, 3]]]
# An update is not refused for a fault in a value that it leaves as it was.
ratcheted:
  schema:
    type: object
    required: [name]
    properties:
      name: { type: string, enum: [a, b] }
      size: { type: integer, x-kubernetes-validations: [{ rule: 10 / self > 1 }] }
      list:
        {
          type: array,
          maxItems: 3,
          items: { type: integer, minimum: 1, x-kubernetes-validations: [{ rule: self < 9 }] },
        }
      note: { type: string }
    x-kubernetes-validations: [{ rule: "self.?note.orValue('') != 'bad'" }]
  accept: [{ name: a }]
  acceptUpdates:
    - [{ name: z }, { name: z, note: x }]
    - [{ note: x }, { note: x }]
    - [{ name: a, size: 20 }, { name: b, size: 20 }]
    - [{ name: a, list: [0, 9] }, { name: b, list: [0, 9] }]
    - [{ name: a, note: bad }, { name: a, note: bad }]
    - [{ name: 1 }, { name: 1, note: x }]
  rejectUpdates:
    name: [[{ name: z }, { name: w }], [{ note: x }, { note: z }]]
    size: [[{ name: a, size: 20 }, { name: a, size: 21 }], [{ name: a, size: 0 }, { name: a, size: 0 }]]
    "list[0]":
      - [{ name: a, list: [0] }, { name: a, list: [0, 1] }]
      - [{ name: a, list: [9] }, { name: a, list: [9, 1] }]
    .: [[{ name: a, note: bad }, { name: b, note: bad }], [{ name: z }, { name: z, note: bad }]]
    other: [[{ name: a, other: 1 }, { name: a, other: 1 }]]
