import { duplicate, type RuleContext, type Wire } from "@kubekinds/runtime/internal";
import type { INetworkRule } from "../../generated/types.js";

const APPLICATIONS =
  "ActiveMQ Apache Cassandra Consul Couchbase CouchDB DHCP DNS Echo ElasticSearch etcd GRPC HTTP Jetty Kafka Memcached MongoDB MSSQL MySQL nginx NTP Oracle PostgreSQL RabbitMQ Radius Redis RTSP SIP Spark SSH SSL Syslog TFTP VoltDB Wordpress ZooKeeper";

function isPortTerm(term: string): boolean {
  if (term === "icmp") return true;
  const ports = term.replace(/^(?:tcp|TCP|udp|UDP)\//, "");
  const [, low, high = low] = /^\+?(\d+)(?:-\+?(\d+))?$/.exec(ports) ?? [];
  return ports.toLowerCase() === "any" || (Number(low) <= Number(high) && Number(high) <= 65535);
}

export function portList(ports: string, context: RuleContext): void {
  const wrong = ports.split(/[, ]/).find((term) => term && !isPortTerm(term));
  if (wrong) context.invalid("", wrong, 'be "any", "icmp", or ports up to 65535 such as "tcp/80" or "udp/5000-5010"');
}

export function applicationList(applications: string[], context: RuleContext): void {
  const known = APPLICATIONS.toLowerCase().split(" ");
  const seen = new Set<string>();
  for (const [index, application] of applications.entries()) {
    const name = application.toLowerCase();
    // NeuVector ignores the entries after "any".
    if (name === "any") return;
    if (!known.includes(name)) {
      context.invalid([index], application, `be "any" or one of ${APPLICATIONS.replaceAll(" ", ", ")}`, "enum");
    } else if (seen.has(name)) duplicate(application, context, [index]);
    seen.add(name);
  }
}

export function checkNetworkRule({ name }: Wire<INetworkRule>, context: RuleContext): void {
  if (!name) context.required("name");
}
