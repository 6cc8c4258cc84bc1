export const CONFIG_FILE = "kubekinds.yaml";
export const CONFIG_FORMAT = 1;
