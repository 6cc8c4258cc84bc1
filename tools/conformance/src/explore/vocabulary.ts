// Values worth trying, by the sort of thing that a field holds. The first `usual` of each list are commonly valid.
export interface Family {
  /** Matches the names of fields that hold such values. */
  names: RegExp;
  usual: number;
  values: string[];
}

/** Values are split at "|", so that a list reads as one line of text. */
function family(names: RegExp, usual: number, ...lines: string[]): Family {
  return { names, usual, values: lines.flatMap((line) => line.split("|")) };
}

const long = (length: number): string => "a".repeat(length);
const longDomain = (length: number): string => `${`${long(49)}.`.repeat(5)}${long(length - 250)}`;

export const NAMES: Family = family(
  /name|namespace|^id$/i,
  4,
  "web|data|other|main|a|0|1a|a.b|a-b|a--b|a_b|Web|-a|a-|a.|.a|a..b|.|..|..a|a/b|a%b|a:b|a b| a|a |*|a=b|é|a\nb|a,b",
  "default|kube-system|system-x|system:x|kubernetes.io|k8s.io|example.com|example.com/a|None|all|123|1.2.3.4",
  [15, 16, 52, 53, 63, 64, 253, 254].map(long).join("|"),
  `${longDomain(253)}|${longDomain(254)}`,
);

export const KEYS: Family = family(
  /key|label|finalizer|annotation|selector|signer|driver|provisioner|controller|conditionType|attribute|managedBy/i,
  3,
  "app|example.com/role|tier|A_b.c|a/b/c|/a|a/|Example.com/a|example.com/A|example.com/a/b|a b|-a|a-|..a|.|é|a=b|*",
  "kubernetes.io/a|k8s.io/a|x.kubernetes.io/a|kubernetes.io/hostname|metadata.name|example/a|a_b.com/c|example.com",
  `${long(63)}|${long(64)}|example.com/${long(64)}|${longDomain(253)}/a|${longDomain(254)}/a|${long(254)}`,
  "kubernetes|orphan|foregroundDeletion|app.kubernetes.io/name|example.com/a:b",
);

export const RESOURCES: Family = family(
  /^(resource|resourceName|limits|requests|hard|capacity|overhead|max|min|default|defaultRequest)$/,
  2,
  "cpu|memory|storage|ephemeral-storage|hugepages-2Mi|hugepages-1Gi|hugepages-x|hugepages-|example.com/gpu|gpu|CPU",
  "pods|services|secrets|count/pods|requests.cpu|limits.memory|limits.cpu|requests.storage|requests.hugepages-2Mi",
  "requests.example.com/gpu|kubernetes.io/x|limits.ephemeral-storage|services.nodeports|attachable-volumes-x|a/b/c",
);

export const QUANTITIES: Family = family(
  /quantity/i,
  4,
  "1|2|100m|64Mi|0|-1|1m|0.5|1.5|1500m|0.0001|1n|1Ki|2Mi|3Mi|1Gi|1.5Gi|100Gi|1k|1K|1e3|1E3|1e-3|1E|9Ei|+1|.5|5.|-0",
  "1mi|1GB|1 Gi| 1|1e|Mi|m|.|1.2.3|0x10|1,000|1000000000000000000000|1Mi1|-100m",
);

export const PERCENTAGES: Family = family(
  /^max(Surge|Unavailable)|^minAvailable/,
  2,
  "25%|50%|0%|1%|100%|101%|-1%|1.5%|%|5|0|05%|+5%|5 %|00%|http|99999999999999999999%",
);

export const ANNOTATIONS: string[] = [
  "kubernetes.io/config.mirror|kubernetes.io/ingress.class|kubernetes.io/service-account.name",
  "controller.kubernetes.io/pod-deletion-cost|scheduler.alpha.kubernetes.io/tolerations",
  "scheduler.alpha.kubernetes.io/critical-pod|seccomp.security.alpha.kubernetes.io/pod",
  "container.seccomp.security.alpha.kubernetes.io/main|container.apparmor.security.beta.kubernetes.io/main",
  "service.beta.kubernetes.io/load-balancer-source-ranges|service.kubernetes.io/topology-mode",
  "service.kubernetes.io/topology-aware-hints|volume.beta.kubernetes.io/storage-class|api-approved.kubernetes.io",
  "ingressclass.kubernetes.io/is-default-class|pod-security.kubernetes.io/enforce|beta.kubernetes.io/os",
].flatMap((line) => line.split("|"));

export const TIMES: Family = family(
  /time(stamp)?$/i,
  2,
  "2030-01-02T03:04:05Z|2030-01-02T03:04:05.000000Z|2030-01-02T03:04:05+02:00|2030-01-02T03:04:05.5Z|2030-01-02",
  "2030-02-30T03:04:05Z|2030-01-02t03:04:05z|2030-01-02T03:04:05|2030-01-02T24:00:00Z|0001-01-01T00:00:00Z|now",
);

export const BYTES: Family = family(/bundle/i, 2, "YWJj|e30=|YQ==|YQ|YQ=|YW Jj|YWJj\n|-_-_|====|not base64");

export const FAMILIES: Family[] = [
  family(
    /cidr|ranges|^except$/i,
    3,
    "10.1.0.0/16|10.1.2.0/24|fd00:1::/64|0.0.0.0/0|::/0|10.1.2.3/16|10.1.2.3/32|10.1.0.0/33|10.1.0.0|010.1.0.0/16",
    "FD00:1::/64|fd00:1::1/64|fd00::/129|::ffff:10.1.0.0/112| 10.1.0.0/16|10.1.0.0/016|10.1.0.0/|10.0.0.0/8",
  ),
  family(
    /IPs?$|^ips?$|address|nameservers|portal/,
    3,
    "192.0.2.7|10.96.7.7|2001:db8::7|fd00:10:96::77|0.0.0.0|::|127.0.0.1|::1|169.254.1.1|fe80::1|224.0.0.1|ff02::1",
    "192.0.2.256|192.0.2|192.000.2.7|::ffff:192.0.2.7|2001:DB8::7|2001:db8:0:0:0:0:0:7|fe80::1%eth0|None|192.0.2.7:80",
  ),
  family(
    /fieldPath/,
    2,
    "metadata.name|metadata.namespace|metadata.uid|metadata.labels|metadata.annotations|metadata.labels['app']",
    "metadata.annotations['A/b']|metadata.labels['a b']|metadata.labels[app]|metadata.name['a']|spec.nodeName",
    "spec.host|spec.serviceAccountName|spec.restartPolicy|status.podIP|status.podIPs|status.hostIPs|status.phase",
  ),
  family(
    /path|dir|file|profile|URLs$/i,
    3,
    "/data|data|/srv/www|/|.|..|../a|a/..|a/../b|/a/../b|..a|a..|./a|/a/|//a|/a//b|/a/./b|/a/.|/a:b|C:\\a|/a b|/a/*|*",
    "/*/a|/a*|/a%2fb|/a?b|/(a|.spec.size|.status.size|.after|['after']|.at.x|spec.size|.metadata.name|.spec[0]|$(HOME)",
  ),
  family(
    /url|uri|issuer/i,
    1,
    "https://hook.example.com/a|http://hook.example.com|https://|https://u:p@hook.example.com|hook.example.com|/a",
    "https://hook.example.com?a=b|https://hook.example.com#a|https://hook.example.com:x|https://a b|HTTPS://a.test|:",
  ),
  family(
    /host|domain|server|searches|externalName|group/i,
    2,
    "example.com|www.example.com|*.example.com|*|*.*.com|a.*.com|*a.com|example.com.|Example.com|a_b.com|_a.example.com",
    `localhost|192.0.2.7|example.com:80|.|apps|k8s.io|x.k8s.io|${long(64)}.com|${longDomain(254)}`,
  ),
  family(/port/i, 2, "http|metrics|80|0|a-b|a--b|-a|1a|HTTP|a_b|a.b|abcdefghijklmno|abcdefghijklmnop|1-2"),
  family(
    /schedule$/,
    2,
    "*/5 * * * *|0 3 * * 1-5|@daily|@every 1h|@every x|@often|* * * *|* * * * * *|60 * * * *|* 24 * * *|* * 0 * *",
    "* * * 13 *|* * * * 7|* * * JAN mon|*/0 * * * *|5-1 * * * *|1,,2 * * * *|? * ? * *|TZ=UTC * * * * *|* * L * *",
  ),
  family(/timeZone/, 2, "UTC|Europe/Paris|Etc/GMT+1|Local|utc|europe/paris|Mars/Base|../UTC|+02:00|EST|Europe/"),
  family(/duration|interval|timeout|period|delay|ttl/i, 2, "30s|5m|1h30m|0|0s|-1s|1.5h|1d|10|1ms|s|1 s|1H"),
  family(/version/i, 2, "v1|apps/v1|v1beta1|a/b/c|/v1|apps/|/|V1|1|*|1.2.3|1.2|v1.2.3|1.2.3-rc.1+b|01.2.3|latest"),
  family(/kind/i, 2, "Pod|Service|Deployment|Node|Event|User|Group|ServiceAccount|Role|ClusterRole|pod|a/b|..|A_b"),
  family(/verbs|resources|operations/i, 2, "get|pods|*|*/*|pods/*|*/status|pods/log|pods/|/|a/b/c|Pods|CREATE"),
  family(/expression|^rule$/i, 2, "true|1 < 2|false|'text'|1|1 +| |nothing.here| true |self == oldSelf|1 <\n2"),
  family(
    /^pattern$/,
    2,
    "^[a-z]+$|.|(?i)^a|(?=a)|(a)\\1|[a|(a|a**|\\p{Greek}|\\Z|a{1001}|(?P<n>a)|[[:alpha:]]|\\u0041",
  ),
  family(/^format$/, 2, "date-time|int32|int64|date|byte|uuid|ipv4|duration|float|k8s-short-name|int-or-string|colour"),
  family(/^image|reference/, 2, "web:1|example.com/a/web| web|web |Web|web:|a b"),
  KEYS,
  RESOURCES,
  PERCENTAGES,
  QUANTITIES,
  TIMES,
  NAMES,
];

export const SMALL_INTEGERS: number[] = [-1, 0, 0, 1, 1, 2, 3, 10];

/** Either side of the limits that APIs commonly have. */
export const INTEGER_LIMITS: number[] = [
  0, 100, 255, 511, 600, 1000, 1800, 3600, 30_000, 32_767, 65_535, 86_400, 100_000, 1_000_000, 1_000_000_000,
  2_147_483_647, -2_147_483_648, 4_294_967_296,
];
export const LENGTH_LIMITS: number[] = [15, 63, 63, 63, 128, 253, 253, 256, 512, 1024, 4096];
export const COUNT_LIMITS: number[] = [2, 3, 4, 8, 16, 20, 32, 64, 100, 128, 256];
