/** What a chart sees of the cluster that it is deployed to. */
export interface ChartCluster {
  kubernetesVersion: string;
  close(): Promise<void>;
}
