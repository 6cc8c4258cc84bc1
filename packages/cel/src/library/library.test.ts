// Each function at least once, through the evaluator. The edges that only a server can settle are in
// tools/conformance/crds/cel-expressions.txt, which also runs on one.
import { compileProgram, EvaluationError } from "@kubekinds/cel/internal/evaluator";
import { describe, expect, test } from "vitest";

const run = (source) => compileProgram(source, { scope: () => undefined, release: 36 }).run({});

/** Each line is true, unless it starts with "error:", when it has no value. */
const TABLES = {
  numbers: `
    7 / 2 == 3 && -7 % 2 == -1 && 7u * 2u == 14u && 1.0 / 4.0 - 1.0 == -0.75
    9007199254740992 + 1 == 9007199254740993 && -(-9223372036854775807) > 0
    1 < 1.5 && 2u >= 2 && dyn(1) == 1.0 && dyn(1u) != 2
    int(2.9) == 2 && uint('3') == 3u && double('0x1p2') == 4.0 && bool('T') && string(1e6) == '1e+06'
    error: 9223372036854775807 + 1
    error: 0u - 1u
    error: 1 / 0
    error: int(1e19)
    error: dyn(1) + dyn(1.0)`,
  logic: `
    (1 / 0 == 1 || true) && !(1 / 0 == 1 && false) && [0, 1].exists(n, 1 / n == 1)
    error: 1 / 0 == 1 || false
    error: [0, 1].exists_one(n, 1 / n == 1)
    error: dyn(1) ? 1 : 2`,
  strings: `
    'a🌍b'.size() == 3 && 'a🌍b'.charAt(2) == 'b' && 'a🌍b'.indexOf('b') == 2 && 'abab'.lastIndexOf('a', 1) == 0
    'Éa'.upperAscii() == 'ÉA' && 'ÉA'.lowerAscii() == 'Éa' && ' a\\u00a0'.trim() == 'a' && 'abc'.substring(1) == 'bc'
    'a,b,c'.split(',', 2) == ['a', 'b,c'] && 'aa'.replace('a', 'b', 1) == 'ba' && ['a', 'b'].join('-') == 'a-b'
    'ab'.contains('b') && 'ab'.startsWith('a') && !'ab'.endsWith('a') && '\\uffff' < '🌍' && strings.quote('"') == '"\\\\""'
    'a1b22'.matches('\\\\d$') && 'a1b22'.find('\\\\d+') == '1' && 'a1b22'.findAll('\\\\d+') == ['1', '22']
    '%s %d %.1f %x'.format([['a'], 1, 0.25, 'é']) == '["a"] 1 0.2 c3a9' && string(bytes('é') + b'!') == 'é!'
    error: 'a'.substring(2)
    error: string(b'\\xff')
    error: 'a'.matches('(' + '')`,
  "lists and maps": `
    [1] + [2] == [1, 2] && 2 in [1, 1 + 1] && 'a' in {'a': 1} && {1: 'a'}[1] == 'a' && size({'a': 1}) == 1
    [1, 2].isSorted() && [2, 1].min() == 1 && ['a', 'b'].max() == 'b' && [1, 2, 1].lastIndexOf(1) == 2
    [1, 2].sum() == 3 && [0.5].sum() == 0.5 && dyn([0.5, 0.5]).sum() == 1.0 && [duration('1s')].sum() == duration('1s')
    sets.contains([1, 2], [2]) && sets.equivalent([1, 1], [1]) && !sets.intersects([1], [2])
    lists.range(3).reverse().slice(0, 2) == [2, 1] && [[1], [1]].flatten().distinct() == [1] && [2, 1].sort() == [1, 2]
    [1, 2].map(n, n > 1, n * 2) == [4] && {'a': 1}.filter(key, true) == ['a'] && [1, 2].sortBy(n, -n) == [2, 1]
    ['a'].transformMap(i, word, word) == {0: 'a'} && {'a': 1}.transformMapEntry(k, v, {v: k}) == {1: 'a'}
    [1, 2].all(a, [3].all(i, b, [4].all(a, a == 4) && a < b && i == 0))
    error: [1][1]
    error: {'a': 1}.b
    error: [1, 2].transformMapEntry(i, n, {'k': n})`,
  optionals: `
    {'a': 1}.?b.orValue(2) == 2 && [1][?0].value() == 1 && !{'a': {'b': 1}}.?c.b.hasValue()
    optional.none().or(optional.of(1)).optMap(n, n + 1) == optional.of(2) && !optional.ofNonZeroValue('').hasValue()
    [?optional.none(), ?[1, 2].last()] == [2] && {?'a': [1].first()} == {'a': 1} && [optional.of(1)].unwrapOpt() == [1]
    dyn(optional.of({'a': 1})).a == optional.of(1) && has(dyn(optional.of({'a': 1})).a)
    error: optional.none().value()`,
  time: `
    timestamp('2024-02-29T23:00:00-01:00') + duration('1h') == timestamp(1709254800)
    timestamp(0).getHours('Asia/Tokyo') == 9 && timestamp(0).getDayOfWeek() == 4 && timestamp(0).getFullYear('-01:00') == 1969
    string(duration('90m')) == '5400s' && duration('90m').getHours() == 1 && string(timestamp(1)) == '1970-01-01T00:00:01Z'
    error: timestamp(0).getHours('Nowhere')
    error: timestamp(253402300800)`,
  networks: `
    string(ip('2001:DB8:0::1')) == '2001:db8::1' && ip('::1').isLoopback() && ip('10.0.0.1').family() == 4
    !isIP('01.0.0.1') && !isIP('::ffff:1.2.3.4') && !isIP('fe80::1%eth0') && !isCIDR('10.0.0.0/08') && !isCIDR('10.0.0.0/33')
    ip('fe80::1').isLinkLocalUnicast() && ip('224.0.0.1').isLinkLocalMulticast() && ip('0.0.0.0').isUnspecified()
    ip('240.0.0.1').isGlobalUnicast() && !ip('239.0.0.1').isGlobalUnicast() && !ip('255.255.255.255').isGlobalUnicast()
    cidr('10.1.0.0/8').masked() == cidr('10.0.0.0/8') && cidr('10.0.0.0/8').containsCIDR('10.1.0.0/16') && !cidr('::/0').containsIP('1.1.1.1')
    url('https://a:1/b c?d=1&d=2').getEscapedPath() == '/b%20c' && url('/?d=1&d=2').getQuery() == {'d': ['1', '2']} && !isURL('a')`,
  "quantities, versions and formats": `
    quantity('1Gi').isGreaterThan(quantity('1G')) && quantity('1').add(quantity('500m')).sub(1) == quantity('0.5')
    quantity('2k').asInteger() == 2000 && !quantity('1000m').isInteger() && sign(quantity('-1')) == -1 && !isQuantity(' 1')
    semver('1.2.3-rc.1').isLessThan(semver('v1.2.3', true)) && semver('1.2.3').minor() == 2 && !isSemver('1.2')
    format.dns1123Label().validate('A').hasValue() && !format.named('uuid').value().validate('${"0".repeat(32)}').hasValue()
    quantity('2') != quantity('1').add(1)
    error: quantity('1.5').asInteger()`,
};

describe.each(Object.entries(TABLES))("%s", (_topic, table) => {
  test.each(table.trim().split(/\n\s*/))("%s", (line) => {
    const source = line.replace(/^error: /, "");
    expect(run(source)).toEqual(source === line ? true : expect.any(EvaluationError));
  });
});
