export * from "@kubekinds/define";
