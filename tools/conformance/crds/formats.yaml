# Each entry is a field of spec: its schema, and values that the server accepts and rejects there.
# A refusal is at the entry itself, unless it is listed under a field below it.
bsonobjectid:
  schema: { type: string, format: bsonobjectid }
  accept: [0123456789abcdefABCDEF01]
  reject: [0123456789abcdef, ""]
byte:
  schema: { type: string, format: byte }
  accept: [aGk=, a+/b]
  reject: ["", aGk, a-_b, "aGk=\n", a===]
cidr:
  schema: { type: string, format: cidr }
  accept: [10.0.0.1/8, 010.0.0.0/08, "::/128"]
  reject: [10.0.0.0, 10.0.0.0/33, "::/129"]
creditcard:
  schema: { type: string, format: creditcard }
  accept: [4111 1111 1111 1111, no. 378282246310005]
  reject: [4111 1111 1111 1112, "0000000000000000"]
date:
  schema: { type: string, format: date }
  accept: ["2024-02-29"]
  reject: ["2023-02-29", "2024-2-9", "2024-02-29T00:00:00Z"]
dateTime:
  schema: { type: string, format: date-time }
  accept: ["2024-02-29T23:59:59.5+05:30", "2024-02-29t00:00:00z", "2024-02-29T00:00:00+99:99"]
  reject: ["2024-02-29", "2024-02-29T24:00:00Z", "2024-02-29T00:00:00", "2024-02-29 00:00:00Z", ""]
unhyphenatedDateTime:
  schema: { type: string, format: datetime }
  accept: ["2024-02-29T00:00:00Z"]
  reject: [today]
duration:
  schema: { type: string, format: duration }
  accept: [1h30m, "-.5s", "0", 3 days, about 2 weeks or so]
  reject: ["", "5", 1 year, 99999999999999999999d]
email:
  schema: { type: string, format: email }
  accept: [a.b@c, Me You <a@b>, '"a b"@c (home)', "team: a@b;", "a@[10.0.0.1]", "=?utf-8?q?a?= <a@b>"]
  reject: [a, a..b@c, "a@b, c@d", Me a@b, "team: ;", "a@[b]", a@b (open, "=?other?q?a?= <a@b>"]
hexcolor:
  schema: { type: string, format: hexcolor }
  accept: ["#fff", A0b1C2]
  reject: ["#ffff"]
hostname:
  schema: { type: string, format: hostname }
  accept: [my-host.example.com, a-b, bücher.de]
  reject: [my-host, example.com., 10.0.0.1, a.b, -a.com, a_b.com]
ipv4:
  schema: { type: string, format: ipv4 }
  accept: [10.0.0.1, 010.0.0.1, "::ffff:10.0.0.1"]
  reject: [10.0.0, 10.0.0.256, "::1"]
ipv6:
  schema: { type: string, format: ipv6 }
  accept: ["::", "1:2:3:4:5:6:7:8", "::ffff:10.0.0.1"]
  reject: [10.0.0.1, "1::2::3", "1:2:3:4::5:6:7:8", "fe80::1%eth0", "00001::"]
isbn:
  schema: { type: string, format: isbn }
  accept: [080442957X, 978-0321751041]
  reject: ["0804429570"]
isbn10:
  schema: { type: string, format: isbn10 }
  accept: [0 321 75104 3]
  reject: [978-0321751041]
isbn13:
  schema: { type: string, format: isbn13 }
  accept: [978-0321751041]
  reject: [978-0321751042]
mac:
  schema: { type: string, format: mac }
  accept: ["01:23:45:67:89:ab", 01-23-45-67-89-AB-cd-ef, 0123.4567.89ab]
  reject: ["01:23:45:67:89", "01:23-45:67:89:ab", 0123456789ab]
rgbcolor:
  schema: { type: string, format: rgbcolor }
  accept: ["rgb(0, 255,10 )"]
  reject: ["rgb(0,256,0)", "rgb(00,0,0)", "rgb(0,0)"]
ssn:
  schema: { type: string, format: ssn }
  accept: [000-12 3456]
  reject: ["000123456"]
uri:
  schema: { type: string, format: uri }
  accept: ["https://a:80/b c?%", /path, "mailto:a", "*", "http://[::1]/"]
  reject: ["", example.com, "http://a b/", "http://a:b/", /%zz, "http://a#b"]
uuid:
  schema: { type: string, format: uuid }
  accept: [123e4567-e89b-12d3-a456-426614174000, 123E4567E89B12D3A456426614174000]
  reject: [123e4567-e89b-12d3-a456]
uuid3:
  schema: { type: string, format: uuid3 }
  accept: [123e4567-e89b-32d3-0456-426614174000]
  reject: [123e4567-e89b-42d3-a456-426614174000]
uuid4:
  schema: { type: string, format: uuid4 }
  accept: [123e4567-e89b-42d3-a456-426614174000]
  reject: [123e4567-e89b-42d3-c456-426614174000]
uuid5:
  schema: { type: string, format: uuid5 }
  accept: [123e4567-e89b-52d3-8456-426614174000]
  reject: [123e4567-e89b-42d3-a456-426614174000]
listForString:
  schema: { type: string, format: date-time }
  accept: ["2024-02-29T00:00:00Z", [], [a]]
  reject:
    "[0].a": [[{ a: 1 }]]
    .: [{}, 1]
untyped:
  schema: { x-kubernetes-int-or-string: true, anyOf: [{ format: ipv4 }, { minimum: 5, maxLength: 0 }] }
  accept: [10.0.0.1, 5]
  reject: [a, 4]
password:
  schema: { type: string, format: password }
  accept: [""]
unknown:
  schema: { type: string, format: int-or-string }
  accept: [a]
  reject: [1]
builtInName:
  schema: { type: string, format: time }
  accept: [noon]
# These two are enforced from Kubernetes 1.35.
shortName:
  schema: { type: string, format: k8s-short-name }
  accept: [a-b, A.b]
longName:
  schema: { type: string, format: k8s-long-name }
  accept: [a.b, A_b]
