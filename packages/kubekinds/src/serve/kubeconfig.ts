export interface Credentials {
  url: string;
  /** PEM. */
  certificate: string;
  token: string;
}

/** That of the cluster, the user and the context. */
export const NAME = "kubekinds";

/** It is JSON, which every reader of kubeconfigs takes. */
export function kubeconfigText({ url, certificate, token }: Credentials, namespace: string = "default"): string {
  const config = {
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name: NAME, cluster: { server: url, "certificate-authority-data": btoa(certificate) } }],
    users: [{ name: NAME, user: { token } }],
    contexts: [{ name: NAME, context: { cluster: NAME, user: NAME, namespace } }],
    "current-context": NAME,
  };
  return `${JSON.stringify(config, null, 2)}\n`;
}
