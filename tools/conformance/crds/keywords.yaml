# Each entry is a field of spec: its schema, and values that the server accepts and rejects there.
# A refusal is at the entry itself, unless it is listed under a field below it.
bounds:
  schema: { type: integer, minimum: 1, maximum: 9, exclusiveMaximum: true }
  accept: [1, 8, null]
  reject: [0, 9, 1.5, "1", true, [1]]
fractionalBounds:
  schema: { type: number, minimum: 0.5, exclusiveMinimum: true, maximum: 2.5 }
  accept: [0.75, 1, 2, 2.5]
  reject: [0.5, 0, 2.75, 3]
# A whole number is compared with the whole part of a bound.
truncatedMinimum:
  schema: { type: number, minimum: 0.5 }
  accept: [0.5, 0]
  reject: [0.25, -1]
truncatedMaximum:
  schema: { type: number, maximum: 2.5, exclusiveMaximum: true }
  accept: [1, 2.25]
  reject: [2, 2.5]
wideBounds:
  schema: { type: integer, format: int64, minimum: -9007199254740991, maximum: 9007199254740991 }
  accept: [9007199254740991, -9007199254740991]
  reject: [9007199254740992, -9007199254740993]
int32:
  schema: { type: integer, format: int32 }
  accept: [2147483647, 2147483648, -9223372036854775808]
  reject: [9223372036854775808, 1.0e+30]
float:
  schema: { type: number, format: float }
  accept: [0.1, 3, 1.0e+300]
  reject: ["1"]
wholeMultiple:
  schema: { type: integer, multipleOf: 3 }
  accept: [0, -6, 9007199254740993]
  reject: [4, 9007199254740994]
fractionalMultiple:
  schema: { type: number, multipleOf: 0.1 }
  accept: [0.3, 1.1, -0.7]
  reject: [0.35, 1, 0]
roundedMultiple:
  schema: { type: number, multipleOf: 0.01 }
  accept: [0.07, 0.25, -0.25]
  reject: [0.29, -0.07]
mixedMultiple:
  schema: { type: number, multipleOf: 2.5 }
  accept: [7.5, 4]
  reject: [5, 1.25, 1.0e+19]
length:
  schema: { type: string, minLength: 2, maxLength: 3 }
  accept: [ab, 🌍🌍🌍]
  reject: ["", 🌍, abcd, 12]
pattern:
  schema: { type: string, pattern: '(?i)^\pL+\s.$' }
  accept: [é 🌍, "A\t\r"]
  reject: ["a\u00a0b", "a \n", ""]
ambiguousPattern:
  schema: { type: string, pattern: ^(a+)+$ }
  accept: [aaa]
  reject: [aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!]
stringEnum:
  schema: { type: string, enum: [a, "1"] }
  accept: [a, "1"]
  reject: ["", A, 1]
integerEnum:
  schema: { type: integer, enum: [1, 2147483648] }
  accept: [1, 2147483648]
  reject: [2, "1"]
# A number is cut to a whole one before it is compared with a whole member.
numberEnum:
  schema: { type: number, enum: [1, 2.5] }
  accept: [1, 2.5, 1.5]
  reject: [2, 2.25]
objectEnum:
  schema: { type: object, properties: { a: { type: integer }, b: { type: integer } }, enum: [{ a: 1, b: 2 }] }
  accept: [{ b: 2, a: 1 }]
  reject: [{ a: 1 }, {}]
nullableEnum:
  schema: { type: string, nullable: true, enum: [a, null] }
  accept: [a]
  reject: [null, b]
boolean:
  schema: { type: boolean }
  accept: [true, false]
  reject: ["true", 0]
itemCount:
  schema: { type: array, minItems: 1, maxItems: 2, items: { type: string } }
  accept: [[a], [a, a]]
  reject:
    .: [[], [a, b, c], a, {}]
    "[0]": [[null]]
entryCount:
  schema: { type: object, minProperties: 1, maxProperties: 2, additionalProperties: { type: integer } }
  accept: [{ a: 1 }, { a: 1, b: 2, c: null }, { __proto__: 1 }]
  reject:
    .: [{}, { a: null }, { a: 1, b: 2, c: 3 }, []]
    a: [{ a: x }]
fieldCount:
  schema: { type: object, maxProperties: 1, properties: { a: { type: integer }, b: { type: integer, default: 1 } } }
  accept: [{ b: 2 }, { a: null }]
  reject: [{ a: 1 }]
required:
  schema:
    type: object
    required: [plain, nullable, defaulted]
    properties:
      plain: { type: string }
      nullable: { type: string, nullable: true }
      defaulted: { type: string, default: d }
  accept: [{ plain: "", nullable: null }, { plain: a, nullable: b, defaulted: null }]
  reject:
    nullable: [{ plain: a }]
    plain: [{ plain: null, nullable: b }]
    other: [{ plain: a, nullable: b, other: null }]
requiredKey:
  schema: { type: object, required: [a], additionalProperties: { type: string } }
  accept: [{ a: x, b: x }]
  reject:
    a: [{ b: x }, { a: null }]
awkwardNames:
  schema:
    type: object
    required: [constructor]
    properties:
      constructor: { type: integer }
      __proto__: { type: integer, maximum: 1 }
      toString: { type: integer, default: 1 }
      properties: { type: object, properties: { description: { type: string } } }
      'a "b" */ c.d': { type: boolean }
  accept: [{ constructor: 1, __proto__: 1, properties: { description: x }, 'a "b" */ c.d': true }]
  reject:
    constructor: [{}]
    "__proto__": [{ constructor: 1, __proto__: 2 }]
    valueOf: [{ constructor: 1, valueOf: 1 }]
nestedDefaults:
  schema:
    type: object
    properties:
      outer: { type: object, default: {}, properties: { inner: { type: integer, default: 1 } } }
      kept: { type: integer, nullable: true, default: 2 }
    x-kubernetes-validations: [{ rule: self.outer.inner == 1 && self.kept == 2 }]
  accept: [{}, { outer: null }, { outer: { inner: null } }]
  reject: [{ kept: null }, { outer: { inner: 2 } }]
itemDefaults:
  schema: { type: array, x-kubernetes-list-type: set, items: { type: string, default: d } }
  accept: [[null, a]]
  reject:
    "[1]": [[null, d]]
valueDefaults:
  schema: { type: object, minProperties: 1, additionalProperties: { type: string, default: d } }
  accept: [{ a: null }]
  reject: [{}]
nullableItems:
  schema: { type: array, x-kubernetes-list-type: atomic, items: { type: string, nullable: true, minLength: 1 } }
  accept: [[null, a]]
  reject:
    "[0]": [[""]]
nullableEnumItems:
  schema: { type: array, items: { type: string, nullable: true, enum: [a] } }
  accept: [[a]]
  reject:
    "[0]": [[null]]
nullableValues:
  schema: { type: object, maxProperties: 1, additionalProperties: { type: string, nullable: true } }
  accept: [{ a: null }]
  reject: [{ a: null, b: null }]
intOrString:
  schema:
    x-kubernetes-int-or-string: true
    anyOf: [{ type: integer }, { type: string }]
    pattern: ^\d+%$
    maximum: 5000000000
  accept: [5000000000, 5%]
  reject: [5000000001, "5", 0.5, true, {}, []]
intOrStringItems:
  schema: { type: array, items: { x-kubernetes-int-or-string: true } }
  accept: [[1, a]]
  reject:
    "[0]": [[null], [1.5]]
anything:
  schema: { x-kubernetes-preserve-unknown-fields: true }
  accept: [{ a: [null, { b: null }] }, 1, a, [], null]
anyItems:
  schema: { type: array, items: { x-kubernetes-preserve-unknown-fields: true } }
  accept: [[1, { a: 1 }], [null]]
anyValues:
  schema: { type: object, minProperties: 1, additionalProperties: { x-kubernetes-preserve-unknown-fields: true } }
  accept: [{ a: { b: 1 } }]
  reject: [{ a: null }]
untypedFields:
  schema:
    x-kubernetes-preserve-unknown-fields: true
    required: [a]
    maxLength: 1
    properties: { a: { type: object, properties: { b: { type: integer } } } }
  accept: [{ a: { b: 1 }, other: 1 }, 1, a, [1]]
  reject:
    a: [{}, { a: 1 }]
    a.c: [{ a: { c: 1 } }]
    .: [ab]
openObject:
  schema:
    type: object
    x-kubernetes-preserve-unknown-fields: true
    properties: { known: { type: object, properties: { a: { type: integer } } } }
  accept: [{ known: { a: 1 }, other: { b: null } }]
  reject:
    known.b: [{ known: { b: 1 } }]
    .: [a]
openList:
  schema:
    type: array
    x-kubernetes-preserve-unknown-fields: true
    items: { type: object, properties: { a: { type: integer }, b: { type: object } } }
  accept: [[{ a: 1, other: 1 }]]
  reject:
    "[0].a": [[{ a: x }]]
    "[0].b.other": [[{ b: { other: 1 } }]]
closedObject:
  schema: { type: object }
  accept: [{}]
  reject:
    a: [{ a: 1 }, { a: null }]
# The keys are kept, but nothing below them is.
additionalTrue:
  schema: { type: object, additionalProperties: true }
  accept: [{ a: 1, b: [1, {}], c: null }]
  reject:
    a.b: [{ a: { b: 1 } }]
    "a[0].b": [{ a: [{ b: 1 }] }]
additionalTrueBesideFields:
  schema: { type: object, additionalProperties: true, properties: { a: { type: integer } } }
  accept: [{ a: 1, b: x }]
  reject:
    a: [{ a: x }]
    b.c: [{ b: { c: 1 } }]
additionalFalse:
  schema: { type: object, additionalProperties: false }
  accept: [{}]
  reject:
    a: [{ a: 1 }]
set:
  schema: { type: array, x-kubernetes-list-type: set, items: { x-kubernetes-int-or-string: true } }
  accept: [[1, "1"]]
  reject:
    "[2]": [[a, b, a]]
    "[1]": [[1, 1]]
setOfObjects:
  schema:
    type: array
    x-kubernetes-list-type: set
    items: { type: object, x-kubernetes-map-type: atomic, additionalProperties: { type: integer } }
  accept: [[{ a: 1 }, { a: 2 }]]
  reject:
    "[1]": [[{ a: 1, b: 2 }, { b: 2, a: 1 }], [{ a: null }, {}]]
mapList:
  schema:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [port, protocol]
    items:
      type: object
      required: [port]
      properties: { port: { type: integer }, protocol: { type: string, default: TCP }, name: { type: string } }
  accept: [[{ port: 1 }, { port: 1, protocol: UDP }]]
  reject:
    "[1]": [[{ port: 1, name: a }, { port: 1, protocol: TCP }]]
    "[0].port": [[{ name: a }]]
# Odd but legal. The declared type decides, whatever else the schema lists.
propertiesOnString:
  schema: { type: string, properties: { from: { type: string } } }
  accept: [night]
  reject: [{ from: dusk }]
propertiesOnList:
  schema: { type: array, items: { type: string }, properties: { zone: { type: string } } }
  accept: [[a]]
  reject: [{ zone: a }]
itemsOnObject:
  schema: { type: object, items: { type: string }, additionalProperties: { type: integer } }
  accept: [{ a: 1 }]
  reject:
    .: [[a]]
    a: [{ a: b }]
untypedWithParts:
  schema:
    x-kubernetes-preserve-unknown-fields: true
    properties: { count: { type: integer } }
    items: { type: integer }
    maxLength: 4
  accept: [text, true, [1], { count: 1, more: {} }]
  reject:
    .: [longer]
    "[0]": [[a], [null]]
    count: [{ count: one }]
requiredButUnlisted:
  schema:
    { type: object, x-kubernetes-preserve-unknown-fields: true, properties: { a: { type: string } }, required: [b] }
  accept: [{ b: null }]
  reject:
    b: [{ a: x }]
preservesNoFields:
  schema: { type: object, x-kubernetes-preserve-unknown-fields: true, additionalProperties: false }
  accept: [{}]
  reject: [{ a: 1 }]
intOrStringWithFormat:
  schema: { x-kubernetes-int-or-string: true, format: ipv4 }
  accept: [1, 10.0.0.1]
  reject: [a]
# Under a string format, a string or a list passes for any type but a number.
formatOnList:
  schema: { type: array, items: { type: string }, format: ipv4 }
  accept: [[a], 10.0.0.1]
  reject: [a, 1]
formatOnStruct:
  schema: { type: object, properties: { a: { type: integer } }, format: date }
  accept: [{ a: 1 }, "2025-01-31", []]
  reject:
    .: [a, true]
    a: [{ a: b }]
untypedPassword:
  schema: { x-kubernetes-preserve-unknown-fields: true, format: password }
  accept: [a, []]
  reject: [1, {}]
