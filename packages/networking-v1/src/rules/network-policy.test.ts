import { NetworkPolicy } from "@kubekinds/networking-v1";
import { ruleTable } from "@kubekinds/testing";

const policy = { apiVersion: "networking.k8s.io/v1", kind: "NetworkPolicy", metadata: { name: "web" }, spec: {} };
const port = (fields) => ({ "spec.egress": [{ ports: [fields] }] });
const peer = (fields) => ({ "spec.ingress": [{ from: [fields] }] });
const block = (cidr, ...except) => peer({ ipBlock: { cidr, except } });
const [PORT, PEER] = ["spec.egress[0].ports[0]", "spec.ingress[0].from[0]"];

ruleTable(NetworkPolicy, policy, [
  ["has two types at most", { "spec.policyTypes": ["Ingress", "Egress", "Egress"] }, ["too-long spec.policyTypes"]],
  ["has no port 0", port({ port: 0 }), [`range ${PORT}.port`]],
  ["has rising ranges", port({ port: 80, endPort: 79 }), [`range ${PORT}.endPort`]],
  ["has no range from a name", port({ port: "http", endPort: 90 }), [`forbidden ${PORT}.endPort`]],
  ["has no empty peer", peer({}), [`required ${PEER}`]],
  ["may join selectors", peer({ podSelector: {}, namespaceSelector: {} }), []],
  ["keeps a block alone", peer({ podSelector: {}, ipBlock: { cidr: "::/0" } }), [`forbidden ${PEER}.ipBlock`]],
  ["cuts holes in a block", block("10.0.0.0/9", "10.127.0.0/16"), []],
  ["but not beside it", block("10.0.0.0/9", "10.128.0.0/16"), [`invalid ${PEER}.ipBlock.except[0]`]],
  ["nor all of it", block("10.0.0.0/9", "10.0.0.0/9"), [`invalid ${PEER}.ipBlock.except[0]`]],
  ["nor in another family", block("::/0", "10.0.0.0/8"), [`invalid ${PEER}.ipBlock.except[0]`]],
  ["warns of host bits", block("10.0.0.1/8"), [`warning invalid ${PEER}.ipBlock.cidr`], { kubernetesVersion: "1.34" }],
  ["refuses them in 1.36", block("10.0.0.1/8"), [`invalid ${PEER}.ipBlock.cidr`]],
]);
